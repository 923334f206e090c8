import { type JSX, render } from "preact";
import { messageOf } from "../../graph/errors.ts";
import { useAddress } from "./address.ts";
import { type Backend, server } from "./backend.ts";
import { Header } from "./header.tsx";
import { useLoaded, useVersion } from "./hooks.ts";
import { Pending } from "./parts.tsx";
import { openSnapshot } from "./snapshot.ts";
import { Workspace } from "./workspace.tsx";

function App({ backend }: { backend: Backend }): JSX.Element {
  const address = useAddress();
  const version = useVersion(backend, address.overlay === "impact");
  const overview = useLoaded(version.value ? "overview" : "", version.value, backend.overview);
  return (
    <>
      <Header address={address} live={backend.live !== undefined} hasRoutes={Boolean(overview.value?.routes.length)} />
      {version.error && overview.value && (
        <p class="banner" role="alert">
          This may be out of date. {version.error}
        </p>
      )}
      {overview.value && version.value ? (
        <Workspace backend={backend} overview={overview.value} version={version.value} address={address} />
      ) : (
        <Pending of={version.error ? version : overview} />
      )}
    </>
  );
}

const app = document.getElementById("app") ?? document.body;
const snapshot = document.getElementById("snapshot")?.textContent;
(snapshot ? openSnapshot(snapshot) : Promise.resolve(server)).then(
  (backend) => render(<App backend={backend} />, app),
  (error: unknown) =>
    render(<Pending of={{ error: `The page's data is damaged (${messageOf(error)}). Make it again.` }} />, app),
);

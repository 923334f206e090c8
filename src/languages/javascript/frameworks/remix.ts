import type { Framework } from "../../../syntax/framework.ts";

export const remix: Framework = {
  name: "Remix, React Router, Astro or Expo",
  dependency: /^(@remix-run\/\w+|@react-router\/dev|astro|expo-router)$/,
  conventions: [{ files: /(^|\/)(app\/(routes\/|(root|routes|entry\.\w+)\.\w+$)|src\/pages\/)/, open: true }],
};

// The default model itself. It needs the network and the runtime, so it runs only with RPGRAPH_TEST_MINILM=1.
import { expect, test } from "vitest";
import { project } from "../repo.ts";

const FILES = {
  "clinic.py": "def list_veterinarians():\n    pass\n\ndef send_invoice():\n    pass\n\ndef rotate_logs():\n    pass\n",
};

test.runIf(process.env.RPGRAPH_TEST_MINILM)(
  "the real MiniLM finds a function that shares no word with the question",
  async () => {
    const { repository } = await project(FILES);
    expect((await repository.search("animal doctors")).results).toEqual([]);
    await repository.index({ embeddings: true });
    expect((await repository.search("animal doctors")).results[0].id).toBe("clinic.py:list_veterinarians");
    expect((await repository.search("bill a customer")).results[0].id).toBe("clinic.py:send_invoice");
  },
  300_000,
);

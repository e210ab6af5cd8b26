import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { runScript } from "./support.js";

test("the manual's example runs", async () => {
  const manual = readFileSync(new URL("../../../docs/testkit.md", import.meta.url), "utf8");
  const [, example] = /```js\n(.*?)```/s.exec(manual);
  const body = example.replace('import { startNodes } from "quorate/testkit";', "");
  expect(await runScript(body).ended).toMatchObject({ code: 0 });
});

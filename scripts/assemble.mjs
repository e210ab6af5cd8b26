// Gathers the workspace's builds into dist/, the one package that users install.
import { chmodSync, cpSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join, relative, sep } from "node:path";

const shipped = [...readdirSync("packages").map((name) => join("packages", name)), "bench"];

rmSync("dist", { recursive: true, force: true });
for (const folder of shipped) {
  cpSync(join(folder, "dist"), join("dist", folder.split(sep).at(-1)), { recursive: true });
}

// The workspace's package names do not exist for users, so imports of them become relative.
for (const entry of readdirSync("dist", { recursive: true })) {
  if (!/\.(js|d\.ts)$/.test(entry)) continue;
  const file = join("dist", entry);
  const linked = readFileSync(file, "utf8").replace(
    /"@quorate\/(\w+)(?:\/(\w+))?"/g,
    (_, name, module = "index") => {
      const target = relative(dirname(file), join("dist", name, `${module}.js`));
      return JSON.stringify(`./${target.replaceAll(sep, "/")}`);
    },
  );
  writeFileSync(file, linked);
}

for (const bin of Object.values(JSON.parse(readFileSync("package.json", "utf8")).bin)) {
  chmodSync(bin, 0o755);
}

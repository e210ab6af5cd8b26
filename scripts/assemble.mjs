// Gathers the workspace's builds into dist/, the one package that users install.
import {
  chmodSync,
  cpSync,
  existsSync,
  readdirSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { basename, dirname, join, relative, sep } from "node:path";

const shipped = [...readdirSync("packages").map((name) => join("packages", name)), "bench"];

rmSync("dist", { recursive: true, force: true });
for (const folder of shipped) {
  const built = join(folder, "dist");
  // tsc leaves behind what it built from a source file that has since been removed.
  const hasSource = (file) =>
    existsSync(join(folder, "src", relative(built, file).replace(/\.(js|d\.ts)$/, ".ts")));
  cpSync(built, join("dist", basename(folder)), { recursive: true, filter: hasSource });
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
  writeFileSync(file, linked.replace(/"@quorate\/\w+\/package\.json"/g, '"quorate/package.json"'));
}

for (const bin of Object.values(JSON.parse(readFileSync("package.json", "utf8")).bin)) {
  chmodSync(bin, 0o755);
}

// Installs the last commit as users do, outside the checkout, and uses what arrives.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";

const checkout = fileURLToPath(new URL("..", import.meta.url));
const fixtures = join(checkout, "scripts", "install-fixtures");
const { devDependencies } = JSON.parse(readFileSync(join(checkout, "package.json"), "utf8"));
const TOOLS = [
  ...["typescript", "@types/node", "redis", "ioredis"].map((n) => `${n}@${devDependencies[n]}`),
  "esbuild@0.25",
];

const PROJECTS = {
  esm: { type: "module", compilerOptions: { module: "nodenext" } },
  commonjs: { type: "commonjs", compilerOptions: { module: "nodenext" } },
  bundler: {
    type: "commonjs",
    compilerOptions: { module: "preserve", moduleResolution: "bundler", noEmit: true },
    bundle: ["usage.ts", "--bundle", "--platform=node", "--target=node20", "--outfile=usage.js"],
  },
};

/** What importing "quorate" may load: the core, node-redis and p-retry, with what those need. */
const LIGHT =
  /\/node_modules\/(quorate\/dist\/core|@redis\/client|cluster-key-slot|p-retry|is-network-error)\//;

function run(cwd, program, ...args) {
  try {
    return execFileSync(program, args, { cwd, encoding: "utf8", stdio: "pipe", timeout: 600_000 });
  } catch (error) {
    throw new Error(`In ${cwd}: ${error.message}\n${error.stdout}`);
  }
}

const bin = (folder, name) => join(folder, "node_modules", ".bin", name);
const writeJson = (file, value) => writeFileSync(file, JSON.stringify(value));
const install = (folder, ...specs) =>
  run(folder, "npm", "install", "--no-audit", "--no-fund", "--prefer-offline", ...specs);

function step(promise, check) {
  const result = check();
  console.log(`ok  ${promise}`);
  return result;
}

function checkImports(folder) {
  const files = run(folder, process.execPath, "trace-imports.mjs").match(/^file:.*/gm);
  assert(files.some((file) => file.endsWith("/quorate/dist/core/redlock.js")));
  assert.deepEqual(
    files.filter((file) => !LIGHT.test(file)),
    [],
  );
}

function checkProject(folder, name, { type, compilerOptions, bundle }) {
  const project = join(folder, name);
  cpSync(join(fixtures, "usage.ts"), join(project, "usage.ts"));
  writeJson(join(project, "package.json"), { type });
  const common = { target: "es2022", strict: true, skipLibCheck: false, types: ["node"] };
  writeJson(join(project, "tsconfig.json"), { compilerOptions: { ...common, ...compilerOptions } });
  run(project, bin(folder, "tsc"));
  if (bundle) run(project, bin(folder, "esbuild"), ...bundle);
  assert.equal(run(project, process.execPath, "usage.js"), "locked\n");
}

function checkInstall(folder, source, spec) {
  mkdirSync(folder);
  writeJson(join(folder, "package.json"), { private: true });
  for (const file of ["trace-imports.mjs", "bins.mjs"]) {
    cpSync(join(fixtures, file), join(folder, file));
  }
  // These come first, so that no tool can stand in for a dependency that the package lacks.
  step(`${source}: installs`, () => install(folder, spec));
  step(`${source}: "quorate" loads only the core`, () => checkImports(folder));
  step(`${source}: both bins work`, () => run(folder, process.execPath, "bins.mjs"));
  install(folder, ...TOOLS);
  for (const [name, project] of Object.entries(PROJECTS)) {
    step(`${source}: ${name} type-checks and locks`, () => checkProject(folder, name, project));
  }
}

const scratch = mkdtempSync(join(tmpdir(), "quorate-install-"));
try {
  const clone = join(scratch, "clone");
  run(scratch, "git", "clone", "--quiet", checkout, clone);
  const tarball = step("a fresh clone packs", () =>
    join(clone, run(clone, "npm", "pack", "--silent").trim()),
  );
  step("publint passes", () => run(clone, bin(clone, "publint"), "run", tarball, "--strict"));
  step("arethetypeswrong passes", () =>
    run(clone, bin(clone, "attw"), tarball, "--profile", "esm-only"),
  );
  checkInstall(join(scratch, "from-tarball"), "tarball", tarball);
  checkInstall(join(scratch, "from-git"), "git", `git+${pathToFileURL(clone)}`);
} finally {
  rmSync(scratch, { recursive: true, force: true });
}

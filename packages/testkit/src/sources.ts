import { mkdirSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { findProgram } from "./programs.js";
import type { Workspace } from "./workspace.js";

/** A package manager that can put a server at `root`/usr/bin/redis-server without being root. */
export interface Source {
  readonly name: string;
  install(workspace: Workspace, root: string): Promise<void>;
}

function apt(aptGet: string, dpkg: string): Source {
  return {
    name: "apt-get",
    async install(workspace, root) {
      const lists = join(workspace.dir, "lists");
      const archives = join(workspace.dir, "archives");
      for (const folder of [lists, archives]) {
        mkdirSync(join(folder, "partial"), { recursive: true });
      }
      // The system's hooks would touch the system's own package cache.
      const hooks = ["Pre-Invoke", "Post-Invoke", "Post-Invoke-Success"];
      const config = join(workspace.dir, "apt.conf");
      writeFileSync(config, hooks.map((hook) => `#clear APT::Update::${hook};\n`).join(""));
      const command = [
        ...[aptGet, "-qq", "-c", config, "-o", "Debug::NoLocking=1"],
        ...["-o", `Dir::State::lists=${lists}`, "-o", `Dir::Cache=${workspace.dir}`],
        ...["-o", `Dir::Cache::archives=${archives}`],
      ];
      // apt and dpkg run helpers such as gpgv and tar, which a narrowed PATH may hide.
      const env = { ...process.env, PATH: `${process.env.PATH}:/usr/bin:/bin` };
      await workspace.run([...command, "update"], env);
      // This installs nothing: it downloads the server and the libraries that the system lacks.
      await workspace.run(
        [
          ...[...command, "install", "--download-only", "--reinstall", "--no-install-recommends"],
          ...["redis-server", "redis-tools"],
        ],
        env,
      );
      for (const name of readdirSync(archives).filter((file) => file.endsWith(".deb"))) {
        await workspace.run([dpkg, "-x", join(archives, name), root], env);
      }
    },
  };
}

function conda(program: string): Source {
  return {
    name: "conda-forge",
    async install(workspace, root) {
      await workspace.run(
        [
          ...[program, "create", "--yes", "--quiet", "--prefix", join(root, "usr")],
          ...["--override-channels", "--channel", "conda-forge", "redis-server"],
        ],
        {
          ...process.env,
          // Keeps downloads out of the user's home.
          CONDA_PKGS_DIRS: join(workspace.dir, "packages"),
          MAMBA_ROOT_PREFIX: join(workspace.dir, "mamba"),
        },
      );
    },
  };
}

export function availableSources(): Source[] {
  const aptGet = findProgram("apt-get");
  const dpkg = findProgram("dpkg");
  const mamba = findProgram("micromamba", "mamba", "conda");
  return [...(aptGet && dpkg ? [apt(aptGet, dpkg)] : []), ...(mamba ? [conda(mamba)] : [])];
}

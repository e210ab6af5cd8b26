import type { Contender } from "./contender.js";
import { type ClientKind, contenders, quorateOn } from "./registry.js";

export interface Choice {
  peers?: boolean;
  only?: string[];
  client?: ClientKind[];
}

function isMissing(library: string): boolean {
  try {
    import.meta.resolve(library);
    return false;
  } catch {
    return true;
  }
}

/** `suits` says which contenders this command can run. */
export function chooseContenders(
  { peers, only, client = ["url"] }: Choice,
  suits: (contender: Contender) => boolean = () => true,
): Contender[] {
  const chosen = only
    ? contenders.filter(({ name }) => only.includes(name))
    : [
        ...client.map(quorateOn),
        ...contenders.filter((other) => peers && other.role !== "quorate" && suits(other)),
      ];

  const unsuited = chosen.find((contender) => !suits(contender));
  if (unsuited) {
    const names = contenders.filter(suits).map(({ name }) => name);
    throw new Error(`this command cannot run ${unsuited.name}. Choose from ${names.join(", ")}.`);
  }

  const libraries = chosen.flatMap(({ packages }) => packages);
  requireInstalled(
    libraries,
    chosen.some(({ role }) => role === "peer"),
  );
  return chosen;
}

export function requireInstalled(libraries: readonly string[], forPeers: boolean): void {
  const missing = [...new Set(libraries)].filter(isMissing);
  if (missing.length > 0) {
    const remedy = forPeers
      ? "The peers are development dependencies: in a clone of quorate, run `npm start -- --peers`."
      : `Run \`npm install ${missing.join(" ")}\`.`;
    throw new Error(`not installed: ${missing.join(", ")}. ${remedy}`);
  }
}

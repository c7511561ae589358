import { dirname, join } from "node:path";

interface ScratchFolder extends Disposable {
  path: string;
  /** Writes a file, with the folders above it, and returns its path. */
  write(name: string, content: string | Uint8Array): string;
}

/** An empty folder in `dir`, or else outside the checkout, removed at the end of a `using` block. */
export function scratchFolder(dir?: string): ScratchFolder {
  if (dir) Deno.mkdirSync(dir, { recursive: true });
  return folderAt(Deno.realPathSync(Deno.makeTempDirSync({ dir, prefix: "show-me-test-" })));
}

/** The same for a folder whose path is given. */
export function folderAt(path: string): ScratchFolder {
  return {
    path,
    write(name, content) {
      const file = join(path, name);
      Deno.mkdirSync(dirname(file), { recursive: true });
      Deno.writeFileSync(
        file,
        typeof content === "string" ? new TextEncoder().encode(content) : content,
      );
      return file;
    },
    [Symbol.dispose]: () => Deno.removeSync(path, { recursive: true }),
  };
}

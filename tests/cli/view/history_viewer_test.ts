import assert from "node:assert/strict";
import { viewerFor } from "../../../cli/commands/view/viewer_for.ts";
import { run } from "../../process.ts";
import { scratchFolder } from "../../scratch_folder.ts";

// Its Markdown lists look like removed lines, and its last commit is a merge.
const REPOSITORY = `
  git init -qb main; git config user.name a; git config user.email a@b.test
  commit() { git add .; git commit -qm "Mend **$1**"; }
  printf -- '- milk\\n- **old** eggs\\n- tea\\n' | tee list.md > before.md
  printf '# Title\\n\\nSome *old* words here.\\n\\n+ one\\n' > notes.md; commit all
  git switch -qc side; sed -i.bak s/old/new/ list.md; rm *.bak; commit list
  git switch -q main; sed -i.bak s/old/new/ notes.md; rm *.bak; commit notes
  git merge -q --no-edit side`;

Deno.test("a diff that is not a unified one keeps every line, as git's pager or in a pipe", async () => {
  using folder = scratchFolder();
  const sh = async (line) => (await run(["sh", "-ec", line], { cwd: folder.path })).stdout;
  await sh(REPOSITORY);
  const wordDiffs = [
    "--word-diff",
    "--word-diff --color",
    "--word-diff=porcelain",
    "--color-words",
  ];
  for (
    const line of [
      ...wordDiffs.flatMap((flag) => [`git diff ${flag} HEAD~`, `git log -p ${flag}`]),
      "git log -p --graph",
      "git log -p --graph --oneline --color",
      "git log --graph --stat",
      "diff -c before.md list.md",
      "diff before.md notes.md",
    ]
  ) {
    const text = await sh(line);
    assert.match(text, /eggs|notes/);
    for (const language of ["diff", undefined]) {
      const settings = { columns: 60, colour: text.includes("\x1b"), host: {} };
      const viewer = await viewerFor({ file: "-", language }, settings);
      const shown = await Array.fromAsync(viewer.show({ text, isLast: true }));
      assert.equal(shown.join(""), text, line);
    }
  }
});

Deno.test("a graph whose first hash has no digit is no Markdown list", async () => {
  const shown = async (first) => {
    const viewer = await viewerFor({ file: "-" }, { columns: 60, colour: false, host: {} });
    const text = `* ${first} the **list**\n* Mend the **notes**\n`;
    return (await Array.fromAsync(viewer.show({ text, isLast: true }))).join("");
  };
  assert.match(await shown("eecfbaf"), /^\* eecfbaf the \*\*list/);
  assert.match(await shown("defaced"), /^• defaced the list/);
});

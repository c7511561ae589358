// Mermaid 11 in a real browser, as GitHub runs it. The browser cannot reach the network. It starts
// on first use, and ends with the suite.
import { fileURLToPath } from "node:url";
import type { Page } from "puppeteer-core";
import { launchBrowser } from "../../functions/mermaid/browser/launch.ts";

let opened: Promise<Page> | undefined;
Deno.test.afterAll(async () => await (await opened)?.browser().close());

async function openPage(): Promise<Page> {
  const page = await (await launchBrowser()).newPage();
  await page.setOfflineMode(true);
  const path = fileURLToPath(import.meta.resolve("mermaid-11/dist/mermaid.min.js"));
  await page.addScriptTag({ path });
  return page;
}

/** The text that a reader sees in a source's picture, or why there is none. */
export async function drawInMermaid11(source: string): Promise<{ text?: string; error?: string }> {
  const page = await (opened ??= openPage());
  return page.evaluate(async (source) => {
    try {
      document.body.innerHTML = (await mermaid.render("drawn", source)).svg;
    } catch (error) {
      return { error: String(error.message ?? error) };
    }
    const texts = [...document.querySelectorAll("text, foreignObject > *")];
    return { text: texts.map((each) => each.innerText ?? each.textContent).join("\n") };
  }, source);
}

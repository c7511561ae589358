import { measureSvg } from "../../../functions/mermaid/browser/measure_svg.ts";
import { createSession } from "../../../functions/mermaid/browser/session.ts";
import { svgPage } from "../../../functions/mermaid/browser/svg_page.ts";
import { createTools } from "../../../functions/mermaid/tools.ts";
import { checkPicture } from "../../../lib/diagram/picture/check_picture.ts";
import { FIRST_PLAN } from "../../../lib/diagram/picture/plan.ts";
import { readSource } from "../../../lib/diagram/source/read_source.ts";
import { LONG_LIVED } from "../../mermaid/drawing.ts";

/** One real browser for a whole suite. */
export const session = createSession(LONG_LIVED);
Deno.test.afterAll(() => session.kill());
const { drawSvg, browser, parse } = createTools(svgPage(session, new AbortController().signal));

/** The defects of a diagram whose SVG is changed by a function that runs in the browser. */
export async function judge(source: string, damage: unknown, bounds?: object): Promise<object[]> {
  const { diagram } = await readSource(source, { parse, maxRepairs: 0 });
  const sound = await drawSvg({
    ...diagram,
    theme: "light",
    title: diagram.title,
    plan: FIRST_PLAN,
  });
  const svg = typeof damage === "string" ? await edit(sound, damage) : damage(sound);
  const picture = await browser.measure(svg);
  return checkPicture(picture, { diagram, maxWidth: 4096, maxHeight: 4096, ...bounds });
}

function edit(svg, statements) {
  const script = `{
    const $ = (selector) => document.querySelector(selector.replace(/#(\\w+)/, '[data-id="$1"]'));
    const text = (words) => [...document.querySelectorAll("text")].find((t) => t.textContent === words);
    const set = (element, name, value) => element.setAttribute(name, value);
    const middle = (element) => {
      const { x, y, width, height } = element.getBoundingClientRect();
      const toCanvas = $("svg").getScreenCTM().inverse();
      return new DOMPoint(x + width / 2, y + height / 2).matrixTransform(toCanvas);
    };
    const moveOnto = (element, target) => {
      const [from, to] = [middle(element), middle(target)];
      const before = element.getAttribute("transform") ?? "";
      set(element, "transform", "translate(" + [to.x - from.x, to.y - from.y] + ") " + before);
    };
    const detour = (edge, target) => {
      const { x, y } = middle(target);
      set(edge, "d", edge.getAttribute("d").replace(/^M[^LA]*/, "$&L" + [x, y]));
    };
    ${statements};
    new XMLSerializer().serializeToString($("svg"));
  }`;
  return session.use(async ({ page, sampler }) => {
    await page.evaluate(measureSvg, svg, sampler);
    return page.evaluate(script);
  }, new AbortController().signal);
}

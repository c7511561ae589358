import { drawDiagram, type Host } from "../../lib/forms/host.ts";
import { renderResult } from "../../lib/forms/result.ts";
import { textFile } from "../../lib/result/artifact.ts";

/** Draws without a browser. A picture is a PNG's header, sized as the source's `640x480` says, and then the source. */
export const pictureHost: Host = {
  mermaid: {
    [drawDiagram]({ form, content: { source }, formats }) {
      const [width, height] = /(\d+)x(\d+)/.exec(source)?.slice(1) ?? [640, 480];
      const header = new DataView(new ArrayBuffer(24));
      [0x89504e47, 0x0d0a1a0a, 13, 0x49484452, width, height]
        .forEach((word, index) => header.setUint32(4 * index, word));
      const content = new Uint8Array(header.buffer).toBase64() + btoa(source);
      const drawing = formats.includes("png")
        ? { name: "mermaid.png", mediaType: "image/png", encoding: "base64", content }
        : textFile("mermaid.txt", `[${source.trim().split("\n").at(-1)}]\n`);
      return renderResult(form, { files: [textFile("mermaid.mmd", source), drawing] });
    },
  },
};

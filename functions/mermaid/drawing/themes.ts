import type { InitializeConfig } from "mermaid";

const SHAPES = {
  strokeWidth: 1.5,
  dropShadow: "none",
  arrowheadGap: 2,
  arrowheadLength: 9,
  arrowheadWidth: 9,
  circleArrowheadSize: 9,
  circleArrowheadGap: 2,
  crossArrowheadSize: 8,
};

/** Mermaid's own themes, with thinner lines and an opaque background. */
export const THEMES = {
  light: {
    theme: "default",
    themeVariables: { ...SHAPES, background: "#ffffff", lineColor: "#4b5070" },
  },
  dark: {
    theme: "redux-dark-color",
    themeVariables: {
      ...SHAPES,
      background: "#14161f",
      edgeLabelBackground: "#14161f",
      mainBkg: "#242848",
      primaryBorderColor: "#8d92f0",
      nodeBorder: "#8d92f0",
      clusterBkg: "#1a1d2b",
      lineColor: "#a9aec9",
      textColor: "#e8eaf6",
      nodeTextColor: "#e8eaf6",
      primaryTextColor: "#e8eaf6",
      diamondRadius: 4,
    },
  },
} satisfies Record<string, InitializeConfig>;

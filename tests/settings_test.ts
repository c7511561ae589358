import assert from "node:assert/strict";
import { readSettings } from "../functions/settings.ts";
import { assertRefused } from "./refusal.ts";

Deno.test("settings are read from text, and a blank one is unset", () => {
  const { port, limitScale, apiToken, allowedOrigins, artifactDir } = readSettings({
    SHOW_ME_LIMIT_SCALE: " 3\r",
    SHOW_ME_API_TOKEN: "",
    SHOW_ME_ALLOWED_ORIGINS: "https://A.example/, http://localhost:3000",
  });
  assert.deepEqual([port, limitScale, apiToken, artifactDir], [8000, 3, undefined, "artifacts"]);
  assert.deepEqual(allowedOrigins, ["https://a.example", "http://localhost:3000"]);
});

for (
  const [name, value, message, path = name] of [
    ["PORT", "99999", /at most 65,535/],
    ["SHOW_ME_TERMINAL_COLUMNS", "23", /at least 24/],
    ["SHOW_ME_LIMIT_SCALE", "1.5", /whole number/],
    ["SHOW_ME_API_TOKEN", "two words", /^Use printable ASCII with no spaces\.$/],
    ["SHOW_ME_ALERT_URL", "hooks.example/secret", /^Give an http or https URL with no user/],
    ["SHOW_ME_ALLOWED_ORIGINS", "*", /origins such as/],
    ["SHOW_ME_MERMAID_URL", "https://a.example", /Missing/, "SHOW_ME_MERMAID_TOKEN"],
  ]
) {
  Deno.test(`${name}=${value} is refused`, () =>
    assertRefused(() => readSettings({ [name]: value }), { path, message }));
}

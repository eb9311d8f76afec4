// The linters refuse what iOS 15 or Chrome 90 cannot run.

import assert from "node:assert/strict";
import test from "node:test";
import { ESLint } from "eslint";
import stylelint from "stylelint";

const eslint = new ESLint({
  overrideConfigFile: "lint/eslint.config.js",
  // With CI=true the parser would otherwise check the file on disk, not the text that it is given.
  overrideConfig: { languageOptions: { parserOptions: { disallowAutomaticSingleRunInference: true } } },
});

async function scriptFaults(code) {
  const [{ messages }] = await eslint.lintText(code, { filePath: "static/js/paper.js" }); // One that tsconfig.json includes.
  return messages.map(({ message }) => message).join("\n");
}

async function styleFaults(code) {
  const { results } = await stylelint.lint({ code, codeFilename: "static/css/any.css", configFile: "lint/stylelint.config.js" });
  return results[0].warnings.map(({ text }) => text).join("\n");
}

test("scripts", async () => {
  for (const [code, fault] of [
    ["AbortSignal.timeout(1);", /timeout is missing/],
    ["new FormData(document.forms[0], document.body);", /submitter is missing/],
    ["document.forms[0].requestSubmit();", /requestSubmit is missing/],
    ["export const { ariaInvalid } = document.body;", /ariaInvalid is missing/],
    ["crypto.randomUUID();", /randomUUID is missing/],
    ["structuredClone(1);", /structuredClone is missing/],
    ["new BroadcastChannel('a');", /BroadcastChannel is missing/],
    ["[1].at(-1);", /at is missing/],
    ["Object.hasOwn({}, 'a');", /hasOwn is missing/],
    ["document.querySelector('a:has(b)');", /selector/],
    ["/(?<=a)b/.test('');", /lookbehind/],
    ["new FormData(document.forms[0]); document.body.replaceChildren(({ timeout: '' }).timeout);", /^$/],
  ]) assert.match(await scriptFaults(code), fault, code);
});

test("styles", async () => {
  for (const [code, fault] of [
    ["a:has(b) { top: 0; }", /:has/],
    ["a { height: 1dvh; }", /dvh/],
    ["a { translate: 0; }", /translate/],
    ["a { overflow: clip; }", /clip/],
    ["a { color: color-mix(in srgb, red, blue); }", /color-mix/],
    ["a { b { top: 0; } }", /nesting/],
    ["@layer a { b { top: 0; } }", /@layer/],
    ["@media (width > 1px) { a { top: 0; } }", /range/],
    ["@media (min-width: 1px) { :is(a, b) { inset: 0; } }", /^$/],
  ]) assert.match(await styleFaults(code), fault, code);
});

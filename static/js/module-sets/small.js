// The ready-made modules that draw no card, as one file. A page that has several of them then makes one request.

export * as copyToClipboard from "../modules/copyToClipboard.js";
export * as pickFile from "../modules/pickFile.js";
export * as readSelectedText from "../modules/readSelectedText.js";
export * as setTheme from "../modules/setTheme.js";

// The README and docs/ as pages beside the playground, so that its links need no other site.
import fs from 'node:fs';
import path from 'node:path';
import { Marked } from 'marked';

/** As GitHub names it, which the docs' own links assume. @param {string} heading */
const anchorOf = (heading) => heading.toLowerCase().replace(/[^\w\- ]/g, '').replaceAll(' ', '-');

/** Where a link leads among the pages; nowhere, if to another part of the repository. @param {string} page @param {string} href */
function relocate(page, href) {
  if (/^(#|https?:)/.test(href)) return href;
  const target = path.posix.join(path.posix.dirname(page), href);
  return /^(docs\/|README\.md)/.test(target) ? target.replace(/^docs\//, '').replace(/\.md(?=#|$)/, '.html') : '';
}

/** @param {string} page From the repository's root. */
function render(page) {
  const markdown = new Marked({
    walkTokens(token) {
      if (token.type === 'link' || token.type === 'image') token.href = relocate(page, token.href);
    },
    renderer: {
      heading({ depth, text, tokens }) {
        return `<h${depth} id="${anchorOf(text)}">${this.parser.parseInline(tokens)}</h${depth}>\n`;
      },
      link({ href, tokens }) {
        return href ? false : this.parser.parseInline(tokens);
      },
    },
  });
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'self'; img-src 'self' data:">
<title>${path.basename(page, '.md')} · spirv2wgsl</title>
<link rel="icon" href="data:,">
<link rel="stylesheet" href="../docs.css">
<nav><a href="README.html">spirv2wgsl</a> <a href="README.html#documents">All documents</a> <a href="../">Playground</a></nav>
<main>
${markdown.parse(fs.readFileSync(path.join('..', page), 'utf8'))}</main>
</html>
`;
}

/** @param {string} folder */
export function buildDocs(folder) {
  fs.cpSync('../docs', folder, { recursive: true, filter: (file) => !file.endsWith('.md') });
  const pages = fs.readdirSync('../docs').filter((name) => name.endsWith('.md')).map((name) => `docs/${name}`);
  for (const page of ['README.md', ...pages]) fs.writeFileSync(path.join(folder, `${path.basename(page, '.md')}.html`), render(page));
}

/** What each approximation changes, from the table that documents them. @param {string[]} names */
export function readApproximations(names) {
  const table = fs.readFileSync('../docs/options.md', 'utf8').split('## Approximations')[1];
  return Object.fromEntries(names.map((name) => {
    const change = table.match(new RegExp(`^\\| \`${name}\` \\| (.*) \\|`, 'm'))?.[1];
    if (!change) throw new Error(`docs/options.md does not explain the approximation ${name}`);
    return [name, change.replaceAll('`', '')];
  }));
}

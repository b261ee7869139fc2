// Highlighting for the editors. Colours are in style.css.
import { HighlightStyle, StreamLanguage, syntaxHighlighting } from '@codemirror/language';
import { clike } from '@codemirror/legacy-modes/mode/clike';
import { json } from '@codemirror/legacy-modes/mode/javascript';
import { tags } from '@lezer/highlight';

/** @import { StringStream } from '@codemirror/language' */

const GLSL_KEYWORDS = `break buffer case centroid coherent const continue default discard do else flat for highp if in inout invariant
  layout lowp mediump noperspective out precise precision readonly restrict return sample shared smooth struct switch uniform
  volatile while writeonly`;
const GLSL_TYPE = /^(void|bool|u?int(\d+_t)?|float(\d+_t)?|double|([biud]|[fiu]\d+)?(vec[234]|mat[234](x[234])?)|[iu]?(sampler|texture|image)([123]D\w*|Cube\w*|Buffer)|sampler(Shadow)?|[iu]?subpassInput(MS)?|[A-Z]\w*[a-z]\w*)$/;
const WGSL_KEYWORDS = `alias break case const continue continuing default diagnostic discard else enable fn for if let loop override
  requires return struct switch var while`;
const WGSL_TYPE = /^([fiu]32|f16|bool|(vec[234]|mat[234]x[234])[fhiu]?|array|atomic|ptr|texture_\w+|sampler(_comparison)?|[A-Z]\w*[a-z]\w*)$/;

/** @param {string} text */
const wordSet = (text) => Object.fromEntries(text.split(/\s+/).map((word) => [word, true]));

/** @param {string} name @param {string} keywords @param {RegExp} type */
const shaderLanguage = (name, keywords, type) => StreamLanguage.define(clike({
  name,
  keywords: wordSet(keywords),
  blockKeywords: wordSet('do else for if struct switch while'),
  atoms: wordSet('true false'),
  types: /** @type {any} */ ((/** @type {string} */ word) => type.test(word)),
  hooks: {
    '#': (/** @type {StringStream} */ stream) => stream.match(/^\s*\w*/) && 'meta',
    '@': (/** @type {StringStream} */ stream) => stream.match(/^\w*/) && 'meta',
    token: (/** @type {StringStream} */ stream, /** @type {unknown} */ _, /** @type {string} */ style) =>
      (style === 'variable' && (stream.peek() === '(' || stream.current().startsWith('gl_')) ? 'builtin' : undefined),
  },
}));

export const glsl = shaderLanguage('glsl', GLSL_KEYWORDS, GLSL_TYPE);
export const wgsl = shaderLanguage('wgsl', WGSL_KEYWORDS, WGSL_TYPE);
export const reflection = StreamLanguage.define(json);

export const highlighting = syntaxHighlighting(HighlightStyle.define([
  { tag: tags.comment, class: 'comment' },
  { tag: [tags.keyword, tags.atom, tags.bool], class: 'keyword' },
  { tag: tags.typeName, class: 'type' },
  { tag: tags.meta, class: 'attribute' },
  { tag: [tags.standard(tags.variableName), tags.propertyName], class: 'call' },
  { tag: tags.number, class: 'number' },
  { tag: tags.string, class: 'string' },
]));

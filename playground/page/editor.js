// What the two CodeMirror editors share.
/** @import { Extension, Text } from '@codemirror/state' */
/** @import { Span } from './counterparts.js' */
import { defaultKeymap } from '@codemirror/commands';
import { bracketMatching } from '@codemirror/language';
import { search, searchKeymap } from '@codemirror/search';
import { StateEffect, StateField } from '@codemirror/state';
import { Decoration, EditorView, highlightActiveLineGutter, highlightSpecialChars, keymap, lineNumbers } from '@codemirror/view';
import { highlighting } from './languages.js';

/** @type {import('@codemirror/state').StateEffectType<Span[]>} */
const setMarks = StateEffect.define();
const MARKED_LINE = Decoration.line({ class: 'counterpart' });
const MARKED_PART = Decoration.mark({ class: 'counterpart' });

/** A span that is all of its line's text marks the whole line. @param {Text} doc @param {Span} span */
function decorate(doc, { line: number, from = 0, to = Infinity }) {
  const line = doc.line(number);
  if (to >= line.length && !line.text.slice(0, from).trim()) return [MARKED_LINE.range(line.from)];
  const end = Math.min(to, line.length);
  return from < end ? [MARKED_PART.range(line.from + from, line.from + end)] : [];
}

const marks = StateField.define({
  create: () => Decoration.none,
  update(old, { effects, docChanged, newDoc }) {
    const effect = effects.find((candidate) => candidate.is(setMarks));
    if (!effect) return docChanged ? Decoration.none : old;
    return Decoration.set(effect.value.flatMap((/** @type {Span} */ span) => decorate(newDoc, span)), true);
  },
  provide: (field) => EditorView.decorations.from(field),
});

/** Marks counterparts, and brings the first into view unless that is off. @param {EditorView} view @param {Span[]} spans */
export function markSpans(view, spans, { scrolls = true } = {}) {
  const { doc } = view.state;
  const present = spans.filter(({ line }) => line <= doc.lines);
  const moves = present.slice(0, scrolls ? 1 : 0).map(({ line, from = 0 }) =>
    EditorView.scrollIntoView(Math.min(doc.line(line).from + from, doc.line(line).to), { yMargin: view.dom.clientHeight / 4 }));
  view.dispatch({ effects: [setMarks.of(present), ...moves] });
}

/** @param {EditorView} view */
export function cursorOf({ state }) {
  const { head } = state.selection.main;
  const { number, from } = state.doc.lineAt(head);
  return { line: number, column: head - from };
}

/** @param {string} label For screen readers. @param {() => void} onMove The user moved the cursor. @returns {Extension} */
export const basics = (label, onMove) => [
  lineNumbers({
    domEventHandlers: {
      click(view, { from }) {
        view.dispatch({ selection: { anchor: from }, userEvent: 'select' });
        return true;
      },
    },
  }),
  // A no-break space comes with code that is copied from a page, and is an error that nobody could see.
  highlightSpecialChars({ addSpecialChars: /\u00a0/ }),
  highlightActiveLineGutter(), bracketMatching(), search({ top: true }), highlighting, marks,
  EditorView.lineWrapping,
  keymap.of([...defaultKeymap, ...searchKeymap]),
  EditorView.contentAttributes.of({ 'aria-label': label }),
  EditorView.updateListener.of(({ transactions }) => {
    if (transactions.some((transaction) => transaction.isUserEvent('select'))) onMove();
  }),
];

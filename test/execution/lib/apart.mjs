// Two stages that are translated each by itself, as one translation for the harness to draw.
import { translate } from '../../differential/lib/translator.mjs';

/** @param {string} translator @param {string[]} options @param {string[]} files The vertex stage's comes first. */
export async function translateApart(translator, options, files) {
  const [vertex, fragment] = await Promise.all(files.map((file) => translate(translator, [...options, file])));
  const both = (key) => [...vertex.reflection[key], ...fragment.reflection[key]];
  return {
    ...fragment,
    vertexCode: vertex.code,
    reflection: {
      ...fragment.reflection,
      points: vertex.reflection.points,
      entryPoints: both('entryPoints'),
      bindGroups: both('bindGroups'),
      requiredFeatures: both('requiredFeatures'),
    },
  };
}

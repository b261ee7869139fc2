// The WGSL that surrounds a shader: a vertex stage to feed a fragment shader, and a probe on a vertex shader.
import { FED_POINT_SIZE } from '../spirv/stages.mjs';
import { interpolationOf } from './reflected.mjs';
import { Different } from './verdicts.mjs';

const componentCount = (type) => Number(/^vec(\d)/.exec(type)?.[1] ?? 1);

// How the feeder's own quads are drawn.
export const FED_POINTS = { topology: 'triangle-strip', vertexCount: 4, stepMode: 'instance' };
const POINT_COORD_LOCATIONS = [14, 15];

// Attribute 0 is the position, and attribute n + 1 goes to `varyings[n]`, as in the SPIR-V feeder.
export function feederStage(inputs, { varyings, drawsQuads, viewport }) {
  const parts = inputs
    .filter(({ location }) => location !== undefined)
    .map((input) => {
      const { location, type } = input;
      const index = varyings.findIndex((varying) => varying.location === location);
      if (index < 0 && drawsQuads && POINT_COORD_LOCATIONS.includes(location))
        return { member: `@location(${location}) point_coord: vec2f,`, parameter: '', value: 'corner,' };
      if (index < 0) throw new Different(`the WGSL reads location ${location}, which the SPIR-V does not have`);
      const element = { float: 'f32', sint: 'i32', uint: 'u32' }[varyings[index].scalar];
      return {
        member: `@location(${location}) ${interpolationOf(input)} v${location}: ${type},`,
        parameter: `@location(${index + 1}) v${location}: vec4<${element}>,`,
        value: `v${location}.${'xyzw'.slice(0, componentCount(type))},`,
      };
    });
  const all = (key) => parts.map((part) => part[key]).join(' ');
  const reach = `vec2f(2, -2) * ${FED_POINT_SIZE} / vec2f(${viewport.slice(2)})`;
  const place = drawsQuads ? `position + vec4f((corner - 0.5) * ${reach} * position.w, 0, 0)` : 'position';
  return `struct Outputs { @builtin(position) position: vec4f, ${all('member')} }
    @vertex fn main(@builtin(vertex_index) index: u32, @location(0) position: vec4f, ${all('parameter')}) -> Outputs {
      let corner = vec2f(vec2u(index & 1, index >> 1));
      return Outputs(${place}, ${all('value')});
    }`;
}

const ATTRIBUTE = /@\w+(\s*\([^)]*\))?/g;

// Splits parameters or members at the commas that no bracket encloses.
function declarations(text) {
  const items = [''];
  let depth = 0;
  for (const character of text) {
    depth += '(<'.includes(character) - ')>'.includes(character);
    if (character === ',' && depth === 0) items.push('');
    else items[items.length - 1] += character;
  }
  return items
    .filter((item) => item.trim())
    .map((item) => {
      const [name, type] = item
        .replace(ATTRIBUTE, '')
        .split(':')
        .map((part) => part.trim());
      return { attributes: item.match(ATTRIBUTE)?.join(' ') ?? '', name, type };
    });
}

// What the entry point returns, from the WGSL's own attributes: the expressions for each location or builtin.
function returnedScalars(code, resultText) {
  const members = new RegExp(
    String.raw`\bstruct\s+${resultText.replace(ATTRIBUTE, '').trim()}\s*\{([^}]*)\}`,
    'u',
  ).exec(code)?.[1];
  const scalars = new Map();
  for (const { attributes, name, type } of declarations(members ?? resultText.replace(/\S+\s*$/, 'result: $&'))) {
    const slot = /@(?:location|builtin)\s*\(\s*(\w+)/.exec(attributes)?.[1];
    const value = members ? `probe_result.${name}` : 'probe_result';
    const count = Number(/^array<.*,\s*(\d+)/.exec(type)?.[1] ?? 0) || (type.startsWith('vec') && componentCount(type));
    scalars.set(slot, count ? Array.from({ length: count }, (_, index) => `${value}[${index}]`) : [value]);
  }
  return scalars;
}

// WGSL's vertex stage cannot write to a buffer. So the entry point becomes a plain function, and a new one draws a
// point whose flat varyings are the record, which a fragment stage stores. The record is that of the SPIR-V probe.
// A point that is a quad lies midway between its first and last corner.
export function addProbe(source, entryName, { location, locations, words }, binding, drawsQuads) {
  const code = source.replace(/\/\/.*/g, '');
  const header = new RegExp(String.raw`@vertex\s+fn\s+${entryName}\s*\(([^{]*)\)\s*->([^{]*)\{`, 'u').exec(code);
  if (!header) throw new Different(`the WGSL has no vertex entry point ${entryName}`);
  const [whole, parameterText, resultText] = header;
  const parameters = declarations(parameterText);
  const scalars = returnedScalars(code, resultText);
  const indexAt = parameters.findIndex(({ attributes }) => attributes.includes('vertex_index'));
  const vertexIndex = `probe_${indexAt}_${parameters[indexAt]?.name}`;
  const padded = (slot, length) =>
    Array.from({ length }, (_, index) => `bitcast<u32>(${scalars.get(`${slot}`)?.[index] ?? '0i'})`);
  const centre = (value) => `bitcast<u32>((${value} + ${value.replace('probe_result', 'probe_last')}) / 2)`;
  const call = (corner) => {
    const values = parameters.map(({ attributes, name }, index) => {
      if (drawsQuads && attributes.includes('vertex_index')) return corner;
      return drawsQuads && attributes.includes('instance_index') ? vertexIndex : `probe_${index}_${name}`;
    });
    return `${entryName}(${values})`;
  };
  const record = [
    drawsQuads ? scalars.get('position').map(centre) : padded('position', 4),
    padded('clip_distances', 8),
    ...locations.map((slot) => padded(slot, 4)),
  ].flat();
  const vectors = Array.from({ length: words / 4 }, (_, index) => index);
  const plainHeader = `fn ${entryName}(${parameters.map(({ name, type }) => `${name}: ${type}`)}) -> ${resultText.replace(ATTRIBUTE, '')} {`;
  return `${code.replace(whole, () => plainHeader)}
    struct ProbeRecord {
      @builtin(position) position: vec4f,
      @location(0) @interpolate(flat, either) first: u32,
      ${vectors.map((index) => `@location(${index + 1}) @interpolate(flat, either) v${index}: vec4u,`).join('\n')}
    }
    @vertex fn probe_vertex(${parameters.map(({ attributes, name, type }, index) => `${attributes} probe_${index}_${name}: ${type},`).join(' ')}
        @location(${location}) probe_first: u32) -> ProbeRecord {
      let probe_result = ${call(0)};
      ${drawsQuads ? `let probe_last = ${call(3)};` : ''}
      return ProbeRecord(vec4f(0, 0, 0.5, 1), probe_first / 4, ${vectors.map((index) => `vec4u(${record.slice(4 * index, 4 * index + 4)})`)});
    }
    @group(0) @binding(${binding}) var<storage, read_write> probe_records: array<vec4u>;
    @fragment fn probe_fragment(record: ProbeRecord) {
      ${vectors.map((index) => `probe_records[record.first + ${index}] = record.v${index};`).join('\n')}
    }`;
}

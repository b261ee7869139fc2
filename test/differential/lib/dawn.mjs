// Runs a plan on Dawn: joins the reflected bindings to the plan's resources, and hands the job to dawn-process.mjs.
import { fileURLToPath } from 'node:url';
import v8 from 'node:v8';
import { resourceKey } from './resources.mjs';
import { Server, ServerDied } from './server.mjs';
import { driverEnvironment, installDawn } from './tools.mjs';
import { Different, NotJudged } from './verdicts.mjs';
import { addProbe, feederStage } from './wgsl-stages.mjs';

function keyOf(plan, { name, source, sampler }) {
  if (source.role === 'draw-parameters') return source.role;
  if (source.role === 'push-constants' && plan.pushLayout) return source.role;
  const resource = plan.resources.find(({ key }) => key === resourceKey(source));
  if (!resource || (sampler && !resource.sampling))
    throw new Different(`the WGSL uses ${name}, which the SPIR-V does not use`);
  return resource.key;
}

// WGSL zeroes a `var` each time its declaration is reached. Dawn does so once, which would hide a misplaced one.
const withExplicitZeros = (code) => code.replace(/(?<=[{};]\s*)var (\w+): ?([^;=]+);/g, 'var $1 = $2();');

function stagesOf(plan, code, entryPoint, entries) {
  const own = { code, entryPoint: entryPoint.name, isTranslated: true };
  if (plan.stage === 'compute') return { compute: own };
  if (plan.stage === 'fragment')
    return { vertex: { code: feederStage(entryPoint.inputs ?? [], plan.varyings), entryPoint: 'main' }, fragment: own };
  let binding = 997;
  while (entries.some((entry) => entry.group === 0 && entry.binding === binding)) binding--;
  entries.push({ group: 0, binding, visibility: 2, buffer: { type: 'storage' }, key: 'vertex outputs' });
  const probed = addProbe(code, entryPoint.name, plan.probe, binding);
  return {
    vertex: { ...own, code: probed, entryPoint: 'probe_vertex' },
    fragment: { ...own, code: probed, entryPoint: 'probe_fragment' },
  };
}

function withHostValues(plan, { contents, samplers, push, draw }) {
  const parameters = Uint32Array.of(draw?.firstVertex ?? 0, draw?.instance ?? 0, 0, plan.viewIndex);
  return {
    samplers,
    draw,
    contents: new Map([...contents, ['push-constants', push], ['draw-parameters', new Uint8Array(parameters.buffer)]]),
  };
}

export class Dawn {
  constructor() {
    installDawn();
    // Dawn does not accept Debian 12's lavapipe.
    this.server = new Server(
      process.execPath,
      [fileURLToPath(new URL('dawn-process.mjs', import.meta.url))],
      driverEnvironment('swiftShader'),
    );
  }

  // Resolves to a map for each round, from an output's key to its bytes.
  async run(plan, { code, reflection, entryPoint, entries: reflected }, constants) {
    const entries = reflected.map((entry) => ({ ...entry, key: keyOf(plan, entry) }));
    const job = {
      stages: stagesOf(plan, withExplicitZeros(code), entryPoint, entries),
      entries,
      groups: plan.groups,
      attributes: plan.attributes,
      constants: Object.fromEntries(
        constants
          .filter(({ id }) => reflection.overrides?.some((override) => override.id === id))
          .map(({ id, value }) => [id, value]),
      ),
      requiredFeatures: reflection.requiredFeatures ?? [],
      requiredLimits: reflection.requiredLimits ?? {},
      immediateSize: reflection.immediateSize ?? 0,
      resources: plan.resources.map(({ key, image, attachment, isOutput }) => ({ key, image, attachment, isOutput })),
      rounds: plan.rounds.map((round) => withHostValues(plan, round)),
    };
    const reply = await this.server.ask(v8.serialize(job)).catch((error) => {
      throw error instanceof ServerDied ? new Different(`the WGSL ends Dawn: ${error.message}`) : error;
    });
    const { results, lacking, rejection } = v8.deserialize(reply);
    if (lacking) throw new NotJudged('the WebGPU adapter lacks a feature', lacking);
    if (rejection) throw new Different(`Dawn rejects it: ${rejection.replace(/\s+/g, ' ').slice(0, 400)}`);
    return results;
  }
}

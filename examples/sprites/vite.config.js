import spirv2wgsl from 'spirv2wgsl/plugin';

export default { plugins: [spirv2wgsl.vite()] };

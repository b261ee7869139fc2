// Where each resource goes: the default slots, the other rules, and --bind.
#include "test/unit/cases.h"

namespace {

// Only what a row uses becomes a binding.
constexpr char resources[] = R"(#file a.frag
  layout(location = 0) in vec4 p;
  layout(location = 1) flat in ivec4 n;
  layout(location = 0) out vec4 color;
  layout(binding = 0) uniform U { vec4 v; } u;
  layout(binding = 1) uniform sampler2D c;
  layout(binding = 2) uniform texture2D t;
  layout(binding = 3) uniform sampler s;
  layout(binding = 4) uniform sampler2D a[2];
  layout(binding = 5) uniform texture2D d;
  layout(binding = 6) uniform utexture2D i;
  layout(set = 1, binding = 1) uniform sampler2D e;
  layout(push_constant) uniform P { vec4 v; } push;
  #define COMBINED texture(c, p.xy)
  #define SEPARATE texture(sampler2D(t, s), p.xy)
  #define COMPARED texture(sampler2DShadow(d, s), p.xyz)
  #define ELEMENTS texture(a[n.x], p.xy)
  DECLARATIONS
  void main() { color = vec4(BODY); })";

// clang-format off
const Case defaults[] = {
  {"SlotsStay", "u.v + SEPARATE", "", {"slots: 0:0=u 0:2=t 0:3=s"}},
  {"CombinedSamplerIs500Above", "COMBINED + texture(e, p.xy)", "", {"slots: 0:1=c 0:501=c_sampler 1:1=e 1:501=e_sampler",
   "entry 1:501: {source: only{set: 1, binding: 1, role: sampler}}"}},
  {"SharedSlotIs500Above", "layout(binding = 2) uniform sampler ts; @@ texture(sampler2D(t, ts), p.xy)", "",
   {"slots: 0:2=t 0:502=ts"}},
  {"PushConstants", "push.v", "", {"slots: 0:999=push", "var<uniform> push",
   "entry 0:999: {buffer: {type: uniform}, source: only{role: push-constants}}", "json: {immediateSize: 0}"}},
  {"ArrayElements", "ELEMENTS", "", {"slots: 0:164=$ 0:165=$ 0:664=$ 0:665=$",
   "entry 0:164: {source: only{set: 0, binding: 4, element: 0, role: texture}}",
   "entry 0:665: {source: only{set: 0, binding: 4, element: 1, role: sampler}}"}},
  {"ArrayOfOne", "layout(binding = 7) uniform texture2D one[1]; @@ texelFetch(one[0], n.xy, 0)", "", {"slots: 0:212=$"}},
  {"ArrayOfBuffers", "layout(binding = 7) uniform B { vec4 v; } b[2]; @@ b[n.x].v", "", {"slots: 0:212=$ 0:213=$"}},
  {"ComparisonAloneStays", "COMPARED", "", {"slots: 0:3=s 0:5=d", "entry 0:3: {sampler: {type: comparison}}"}},
  {"ComparisonTooIs750Above", "SEPARATE + COMPARED", "", {"slots: 0:2=t 0:3=s 0:5=d 0:753=$",
   "entry 0:3: {sampler: {type: filtering}}",
   "entry 0:753: {sampler: {type: comparison}, source: {binding: 3, role: comparison-sampler}}"}},
  {"NonFilteringTooIs625Above", "SEPARATE + textureGather(usampler2D(i, s), p.xy)", "",
   {"slots: 0:2=t 0:3=s 0:6=i 0:628=$", "entry 0:3: {sampler: {type: filtering}}",
    "entry 0:628: {sampler: {type: non-filtering}, source: {binding: 3, role: non-filtering-sampler}}"}},
  {"FloatViewIs250Above", "COMPARED + texture(sampler2D(d, s), p.xy, p.z)", "",
   {"slots: 0:3=s 0:5=d 0:255=$ 0:753=$", "entry 0:5: {texture: {sampleType: depth}}",
    "entry 0:255: {texture: {sampleType: unfilterable-float}, source: {binding: 5, role: float-view}}",
    "entry 0:3: {sampler: {type: non-filtering}}"}},
  {"InputAttachment", "layout(input_attachment_index = 1, binding = 9) uniform subpassInput g; @@ subpassLoad(g)", "",
   {"slots: 0:9=g", "entry 0:9: {texture: {viewDimension: 2d}, source: {role: input-attachment}}"}},
  {"TexelBuffer", "layout(binding = 9, rgba8) readonly uniform imageBuffer b; @@ imageLoad(b, n.x)", "",
   {"entry 0:9: {buffer: {type: read-only-storage}, texelFormat: rgba8unorm, source: {role: texel-buffer}}"}},
  {"BuffersOnOneSlotStayOne", "layout(binding = 0) uniform V { ivec4 w; } alias; @@ u.v + alias.w", "", {"slots: 0:0=$"}},
  {"LastSlotFits", "layout(set = 3, binding = 499) uniform sampler2D z; @@ texture(z, p.xy)", "",
   {"slots: 3:499=z 3:999=z_sampler"}},
  {"PastTheLastBinding", "layout(binding = 500) uniform sampler2D z; @@ texture(z, p.xy)", "",
   {"needs-option: binding 1000", "fix: --bind 0:500=0:1"}},
  {"PastTheLastGroup", "layout(set = 4, binding = 0) uniform Z { vec4 v; } z; @@ z.v", "",
   {"needs-option: 'z'...group 4", "needs-option: --bind 4:0"}},
  {"Collision", "layout(binding = 501) uniform Z { vec4 v; } z; @@ z.v + COMBINED", "",
   {"needs-option: 'z'", "needs-option: binding 501", "needs-option: --bind"}},
  {"CollisionWithPushConstants", "layout(binding = 999) uniform Z { vec4 v; } z; @@ z.v + push.v", "",
   {"needs-option: 'z'", "needs-option: 'push'", "needs-option: binding 999"}},
  {"LongArrayMeetsTheNext", "layout(binding = 7) uniform texture2D x[17]; layout(binding = 8) uniform texture2D y[1];"
   "@@ texelFetch(x[n.x], n.xy, 0) + texelFetch(y[0], n.xy, 0)", "", {"needs-option: binding 228", "needs-option: --bind"}},
};
CASES(DefaultBindings, resources, defaults);

const Case rules[] = {
  {"Offset", "u.v + COMBINED + SEPARATE", "--sampler-bindings +16", {"slots: 0:0=u 0:1=c 0:2=t 0:3=s 0:17=c_sampler"}},
  {"OffsetCollides", "COMBINED + SEPARATE", "--sampler-bindings +1", {"needs-option: binding 2"}},
  {"OffsetOfElements", "ELEMENTS", "--sampler-bindings +16", {"slots: 0:164=$ 0:165=$ 0:180=$ 0:181=$"}},
  {"Filament", "u.v + COMBINED + SEPARATE", "--sampler-bindings 2n+1", {"slots: 0:0=u 0:2=c 0:3=c_sampler 0:4=t 0:6=s"}},
  {"Godot", "u.v + COMBINED + SEPARATE", "--sampler-bindings 2n", {"slots: 0:0=u 0:2=c_sampler 0:3=c 0:4=t 0:6=s"}},
  {"GodotWhateverTheUse", "texelFetch(c, n.xy, 0)", "--sampler-bindings 2n", {"slots: 0:3=c"}},
  {"DoublingSparesPushConstants", "push.v", "--sampler-bindings 2n+1", {"slots: 0:999=push"}},
  {"Tint", "u.v + COMBINED + SEPARATE + texture(e, p.xy)", "--sampler-bindings tint",
   {"slots: 0:0=u 0:1=c 0:2=c_sampler 0:3=t 0:4=s 1:1=e 1:2=e_sampler"}},
  {"TintKeepsGaps", "COMBINED + texelFetch(d, n.xy, 0)", "--sampler-bindings tint", {"slots: 0:1=c 0:2=c_sampler 0:5=d"}},
  {"LastRuleWins", "COMBINED", "--sampler-bindings 2n --sampler-bindings +7", {"slots: 0:1=c 0:8=c_sampler"}},
  {"Mapping", "COMBINED + texture(e, p.xy)", "--sampler-mapping 0,1:2,5 1,1:2,6",
   {"slots: 0:1=c 1:1=e 2:5=c_sampler 2:6=e_sampler"}},
  {"PushElsewhere", "push.v", "--push-constants 2:7", {"slots: 2:7=push", "var<uniform> push"}},
  {"PushUniform", "push.v", "--push-constants uniform:1:0", {"entry 1:0: {buffer: {type: uniform}}"}},
  {"PushStorage", "push.v", "--push-constants storage", {"entry 0:999: {buffer: {type: read-only-storage}}"}},
  {"PushStorageElsewhere", "push.v", "--push-constants storage:1:0", {"entry 1:0: {buffer: {type: read-only-storage}}"}},
  {"PushImmediate", "push.v", "--push-constants immediate", {"var<immediate> push",
   "json: {bindGroups: [], immediateSize: 16, requiredLanguageFeatures: [immediate_address_space]}"}},
  {"PushPastTheLastGroup", "push.v", "--push-constants 4:0", {"needs-option: --push-constants"}},
};
CASES(BindingRules, resources, rules);

const Case moves[] = {
  {"BySlot", "u.v + SEPARATE", "--bind 0:0=3:9", {"slots: 0:2=t 0:3=s 3:9=u", "entry 3:9: {source: {set: 0, binding: 0}}"}},
  {"ByName", "u.v + SEPARATE", "--bind t=1:0", {"slots: 0:0=u 0:3=s 1:0=t"}},
  {"Swap", "SEPARATE", "--bind 0:2=0:3 --bind 0:3=0:2", {"slots: 0:2=s 0:3=t"}},
  {"LastWins", "u.v", "--bind 0:0=1:1 --bind 0:0=2:2", {"slots: 2:2=u"}},
  {"AddedBindingsKeepTheirDistance", "COMBINED", "--bind 0:1=2:10", {"slots: 2:10=c 2:510=c_sampler"}},
  {"ComparisonKeepsItsDistance", "SEPARATE + COMPARED", "--bind 0:3=1:0", {"slots: 0:2=t 0:5=d 1:0=s 1:750=$"}},
  {"SamplerAlone", "COMBINED", "--bind 0:1.sampler=2:7", {"slots: 0:1=c 2:7=c_sampler"}},
  {"TextureAlone", "COMBINED", "--bind c.texture=2:7", {"slots: 0:501=c_sampler 2:7=c"}},
  {"ComparisonAlone", "SEPARATE + COMPARED", "--bind 0:3.comparison-sampler=1:0", {"slots: 0:2=t 0:3=s 0:5=d 1:0=$"}},
  {"RoleBeatsTheWhole", "COMBINED", "--bind 0:1.sampler=2:7 --bind 0:1=1:0", {"slots: 1:0=c 2:7=c_sampler"}},
  {"WholeArray", "ELEMENTS", "--bind 0:4=1:10", {"slots: 1:10=$ 1:11=$ 1:510=$ 1:511=$"}},
  {"OneElement", "ELEMENTS", "--bind 0:4[1]=1:10", {"slots: 0:164=$ 0:664=$ 1:10=$ 1:510=$"}},
  {"SamplerOfOneElement", "ELEMENTS", "--bind 0:4[1].sampler=2:7", {"slots: 0:164=$ 0:165=$ 0:664=$ 2:7=$",
   "entry 2:7: {source: {element: 1, role: sampler}}"}},
  {"OverridesTheRule", "u.v + SEPARATE", "--sampler-bindings 2n+1 --bind 0:2=0:9", {"slots: 0:0=u 0:6=s 0:9=t"}},
  {"DistanceUnderAnotherRule", "COMBINED", "--sampler-bindings 2n+1 --bind 0:1=1:10", {"slots: 1:10=c 1:11=c_sampler"}},
  {"MendsAHighGroup", "layout(set = 4, binding = 0) uniform Z { vec4 v; } z; @@ z.v", "--bind 4:0=1:0", {"slots: 1:0=z"}},
  {"PushConstantsByName", "push.v", "--bind push=1:0", {"slots: 1:0=push"}},
  {"OfAnUnusedSlot", "u.v", "--bind 3:3=1:0", {"slots: 0:0=u", "unmatched-option: --bind 3:3=1:0...'u'"}},
  {"IntoACollision", "SEPARATE", "--bind 0:2=0:3", {"needs-option: 't'", "needs-option: 's'"}},
};
CASES(Bind, resources, moves);

constexpr char draw_parameters[] =
    "gl_Position = vec4(gl_BaseVertex, gl_BaseInstance, gl_DrawID, gl_ViewIndex);";

const Case draws[] = {
  {"Default", draw_parameters, "", {"slots: 0:998=$",
   "entry 0:998: {visibility: 1, buffer: {type: uniform, minBindingSize: 16}, source: only{role: draw-parameters}}",
   "{ base_vertex: $, base_instance: $, draw_index: $, view_index: $, }"}},
  {"OneKeepsItsOffset", "gl_Position = vec4(gl_DrawID);", "",
   {"ast: member draw_index : $ offset=8", "$.draw_index"}},
  {"Elsewhere", draw_parameters, "--draw-parameters 2:3", {"slots: 2:3=$"}},
  {"Zero", draw_parameters, "--draw-parameters zero", {"json: {bindGroups: []}", "!var<uniform>"}},
  {"PastTheLastBinding", draw_parameters, "--draw-parameters 0:1000", {"needs-option: --draw-parameters"}},
  {"IndicesNeedNone", "gl_Position = vec4(gl_VertexIndex, gl_InstanceIndex, 0, 1);", "",
   {"json: {bindGroups: []}", "@builtin(vertex_index)", "@builtin(instance_index)"}},
};
CASES(DrawParameters, vertex, draws);

const Case hlsl[] = {
  {"RegistersShareASlot", R"(#file a.frag.hlsl
     Texture2D albedo : register(t1, space2);
     SamplerState bilinear : register(s1, space2);
     float4 main(float2 uv : TEXCOORD0) : SV_Target { return albedo.Sample(bilinear, uv); })", "",
   {"slots: 2:1=albedo 2:501=bilinear"}},
};
CASES(DefaultBindings, whole, hlsl);
// clang-format on

} // namespace

// In a pixel that an edge cuts, the centroid is not the centre.
// samples: 4
#version 460

layout(location = 0) centroid in vec2 at_centroid;
layout(location = 1) noperspective centroid in vec2 linear_at_centroid;
layout(location = 2) in vec4 at_centre;
layout(location = 0) out vec4 colours[2];

void main() {
  colours[0] = vec4(at_centroid, linear_at_centroid);
  colours[1] = at_centre;
}

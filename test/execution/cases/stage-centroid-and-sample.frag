// Inputs sampled at the centroid or the sample, which with one sample is the centre.
// has: centroid
#version 460

layout(location = 0) centroid in vec2 at_centroid;
layout(location = 1) noperspective centroid in vec2 linear_at_centroid;
layout(location = 2) sample in vec4 at_sample;
layout(location = 0) out vec4 colour;

void main() { colour = vec4(at_centroid, linear_at_centroid) + at_sample; }

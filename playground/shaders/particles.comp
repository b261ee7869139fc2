#version 450

layout(local_size_x = 64) in;
layout(constant_id = 0) const float GRAVITY = 9.81;

struct Particle {
  vec3 position;
  float age;
  vec3 velocity;
};

layout(binding = 0) buffer Particles {
  uint bounces;
  Particle particles[];
};

layout(push_constant) uniform Frame {
  float seconds;
  float restitution;
} frame;

void main() {
  uint index = gl_GlobalInvocationID.x;
  if (index >= particles.length()) {
    return;
  }
  vec3 velocity = particles[index].velocity;
  velocity.y -= GRAVITY * frame.seconds;
  vec3 position = particles[index].position + velocity * frame.seconds;
  if (position.y < 0.0) {
    position.y = -position.y;
    velocity.y *= -frame.restitution;
    atomicAdd(bounces, 1);
  }
  particles[index].position = position;
  particles[index].velocity = velocity;
  particles[index].age += frame.seconds;
}

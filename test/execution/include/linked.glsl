// For linked cases. The target is 8 pixels wide, and a pixel is 1/16 in normalized device coordinates.
#ifdef VERTEX
#define VARYING out
layout(location = 0) in vec4 position;
layout(location = 1) in vec4 a;
layout(location = 2) in vec4 b;
layout(location = 3) in ivec4 n;
#else
#define VARYING in
layout(location = 0) out vec4 first;
layout(location = 1) out vec4 second;
layout(location = 2) out ivec4 integers;
#endif

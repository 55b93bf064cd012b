// What is painted on a surface, in any light.

in vec3 worldPosition;
in vec3 worldNormal;
in vec3 formPosition;
in float insideness;
flat in vec3 baseColor;
flat in int surfaceFinish;

uniform mat4 view;
uniform vec3 target;
uniform float halfHeight;
uniform float sceneRadius;

out vec4 fragment;

const int STRIPED = 1;
const int RULED = 2;

// 1 on a face's edge, and 0 from `width` pixels inside it. It fades on faces too small to hold a line.
float edge(float width) {
  float perPixel = max(fwidth(insideness), 1e-9);
  return (1.0 - smoothstep(0.3 * width, width, insideness / perPixel)) * (1.0 - smoothstep(0.15, 0.6, perPixel));
}

// A billiard ball's band, which shows that it spins.
float stripe() {
  float fromMiddle = abs(formPosition.y);
  float blur = fwidth(fromMiddle);
  return surfaceFinish == STRIPED ? 1.0 - smoothstep(0.2 - blur, 0.2 + blur + 1e-6, fromMiddle) : 0.0;
}

// Lines on the ground, which give a sense of depth.
float grid() {
  vec2 cells = worldPosition.xz / (sceneRadius / 8.0);
  vec2 perPixel = max(fwidth(cells), 1e-9);
  vec2 lines = (1.0 - min(abs(fract(cells) - 0.5) / perPixel, 1.0)) * (1.0 - smoothstep(0.05, 0.3, perPixel));
  return surfaceFinish == RULED && worldNormal.y > 0.99 ? max(lines.x, lines.y) : 0.0;
}

// 1 near the action, falling to 0 where the world melts into the sky.
float visibility() {
  float reach = max(sceneRadius, halfHeight);
  float away = min(length(worldPosition.xz), distance(worldPosition.xz, target.xz));
  return 1.0 - smoothstep(1.1, 3.2, away / reach);
}

vec3 toEye() {
  return normalize(-(view * vec4(worldPosition, 1.0)).xyz * mat3(view));
}

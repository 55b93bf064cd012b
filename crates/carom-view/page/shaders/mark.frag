// A mark's color. It fades with its depth behind a surface. A dot is round, with a dark rim.

in vec2 inDot;
in float depth;
flat in vec3 markColor;

uniform highp sampler2D depths;
uniform mat4 projection;
uniform float faintest;
uniform float fadeDepth;

out vec4 fragment;

float strength() {
  if (faintest == 1.0) return 1.0;
  float surface = 2.0 * texelFetch(depths, ivec2(gl_FragCoord.xy), 0).r - 1.0;
  float behind = depth - projection[3][2] / (surface + projection[2][2]);
  return mix(1.0, faintest, smoothstep(0.0, fadeDepth, behind));
}

void main() {
  float radius = length(inDot);
  vec3 color = mix(markColor, vec3(0.05, 0.06, 0.13), smoothstep(0.6, 0.8, radius));
  fragment = strength() * (1.0 - smoothstep(0.85, 1.0, radius)) * vec4(color, 1.0);
}

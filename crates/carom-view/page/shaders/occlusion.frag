// How much of the sky each pixel sees, judged from the depths around it
// (McGuire, Mara and Luebke, "Scalable Ambient Obscurance"). The spiral of samples is
// turned 16 ways over each block of 4 × 4 pixels, and `lit.frag` averages such a block.

uniform highp sampler2D depths;
uniform mat4 projection;

out float openness;

const int SAMPLES = 10;
const float RADIUS = 0.035; // in picture heights
const float GOLDEN_ANGLE = 2.39996;

vec3 seenAt(vec2 pixel) {
  vec2 uv = (floor(pixel) + 0.5) / vec2(textureSize(depths, 0));
  vec3 clip = 2.0 * vec3(uv, texture(depths, uv).r) - 1.0;
  float depth = projection[3][2] / (clip.z + projection[2][2]);
  return depth * vec3(clip.x / projection[0][0], clip.y / projection[1][1], -1.0);
}

// The surface's slope toward whichever neighbor is not across an edge.
vec3 tangent(vec3 here, vec2 offset) {
  vec3 ahead = seenAt(gl_FragCoord.xy + offset) - here;
  vec3 behind = here - seenAt(gl_FragCoord.xy - offset);
  return normalize(abs(ahead.z) < abs(behind.z) ? ahead : behind);
}

void main() {
  vec3 here = seenAt(gl_FragCoord.xy);
  vec3 normal = normalize(cross(tangent(here, vec2(1.0, 0.0)), tangent(here, vec2(0.0, 1.0))));
  float pixels = RADIUS * float(textureSize(depths, 0).y);
  float reach = 2.0 * RADIUS * -here.z / projection[1][1];
  ivec2 cell = ivec2(gl_FragCoord.xy) & 3;
  float turn = float(4 * cell.x + cell.y);

  float hidden = 0.0;
  for (int i = 0; i < SAMPLES; i++) {
    float angle = GOLDEN_ANGLE * (float(i) + 7.0 * turn);
    float along = (float(i) + turn / 16.0) / float(SAMPLES);
    vec3 offset = seenAt(gl_FragCoord.xy + (1.5 + pixels * along) * vec2(cos(angle), sin(angle))) - here;
    float rise = dot(normalize(offset), normal);
    hidden += max(rise - 0.1, 0.0) * smoothstep(0.0, 1.0, 2.0 - length(offset) / reach);
  }
  openness = 1.0 - 2.0 * hidden / float(SAMPLES);
}

// A surface in 3D, under a warm sun and a cool sky. Light is summed in linear color.

uniform highp sampler2DShadow shadows;
uniform sampler2D occlusion;
uniform mat4 sunView;
uniform mat4 sunProjection;
uniform vec3 toSun;

const vec3 SUN = vec3(1.12, 0.98, 0.8);
const vec3 SKY = vec3(0.42, 0.48, 0.66);
const vec3 BOUNCE = vec3(0.24, 0.2, 0.26);

float sunlight(vec3 normal) {
  float texel = 1.0 / float(textureSize(shadows, 0).x);
  // Looking up a little above the surface keeps it from shadowing itself.
  vec3 lifted = worldPosition + (2.0 * normal + toSun) * 2.0 * texel / sunProjection[0][0];
  vec3 place = 0.5 + 0.5 * (sunProjection * sunView * vec4(lifted, 1.0)).xyz;
  float lit = 0.0;
  for (int i = 0; i < 9; i++) {
    lit += texture(shadows, place + vec3(0.9 * texel * vec2(i % 3 - 1, i / 3 - 1), 0.0)) / 9.0;
  }
  vec3 fromMiddle = abs(place - 0.5);
  return mix(lit, 1.0, smoothstep(0.45, 0.5, max(fromMiddle.x, max(fromMiddle.y, fromMiddle.z))));
}

// Four samples between pixels average a block of 4 × 4.
float openness() {
  float sum = 0.0;
  for (int i = 0; i < 4; i++) {
    vec2 pixel = gl_FragCoord.xy + vec2(2 * (i % 2), 2 * (i / 2)) - 1.5;
    sum += texture(occlusion, pixel / vec2(textureSize(occlusion, 0))).r;
  }
  return sum / 4.0;
}

void main() {
  vec3 eye = toEye();
  vec3 normal = normalize(gl_FrontFacing ? worldNormal : -worldNormal);
  vec3 paint = mix(baseColor, vec3(1.0), 0.85 * stripe() + 0.22 * edge(1.3) + 0.09 * grid());

  float open = openness();
  float sun = max(dot(normal, toSun), 0.0) * sunlight(normal);
  vec3 ambient = mix(BOUNCE, SKY, 0.5 + 0.5 * normal.y + 0.15 * normal.x);
  vec3 light = SUN * sun * mix(open, 1.0, 0.6) + ambient * open * open;
  float gloss = surfaceFinish == RULED ? 0.0 : 0.35;
  float highlight = gloss * sun * pow(max(dot(normal, normalize(toSun + eye)), 0.0), 60.0);

  vec3 color = pow(paint, vec3(2.2)) * light + SUN * highlight;
  // Bright colors roll off instead of clipping.
  color /= pow(1.0 + pow(color, vec3(4.0)), vec3(0.25));
  fragment = visibility() * vec4(pow(color, vec3(1.0 / 2.2)), 1.0);
}

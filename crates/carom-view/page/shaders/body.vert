// Places a vertex of a form: scaled, then posed in its body, then in the world.

layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in float inside;
layout(location = 3) in float stretchSign;

layout(location = 4) in vec3 bodyPosition;
layout(location = 5) in vec4 bodyRotation;
layout(location = 6) in vec3 color;
layout(location = 7) in vec3 colliderPosition;
layout(location = 8) in vec4 colliderRotation;
layout(location = 9) in vec3 size;
layout(location = 10) in float stretch;
layout(location = 11) in float finish;
layout(location = 12) in float track;

uniform mat4 view;
uniform mat4 projection;

out vec3 worldPosition;
out vec3 worldNormal;
out vec3 formPosition;
out float insideness;
flat out vec3 baseColor;
flat out int surfaceFinish;
flat out int trackNumber;

vec3 rotate(vec4 q, vec3 v) {
  return v + 2.0 * cross(q.xyz, cross(q.xyz, v) + q.w * v);
}

void main() {
  // Rounding and blending leave the quaternion's length a little off 1.
  vec4 rotation = normalize(bodyRotation);
  vec3 inCollider = position * size + vec3(0.0, stretchSign * stretch, 0.0);
  worldPosition = bodyPosition + rotate(rotation, colliderPosition + rotate(colliderRotation, inCollider));
  worldNormal = rotate(rotation, rotate(colliderRotation, normal));
  formPosition = position;
  insideness = inside;
  baseColor = color;
  surfaceFinish = int(finish);
  trackNumber = int(track);
  gl_Position = projection * (view * vec4(worldPosition, 1.0));
}

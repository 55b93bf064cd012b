// Spreads a mark into triangles on the screen: a band for a line, twelve for a box, and a square for a point.

layout(location = 0) in vec3 start;
layout(location = 1) in vec3 end;
layout(location = 2) in vec3 color;

uniform mat4 view;
uniform mat4 projection;
uniform vec3 offset;
uniform float stroke;
// Half the picture's width and height, and half the mark's width, in pixels.
uniform vec3 screen;

out vec2 inDot;
out float depth;
flat out vec3 markColor;

const float BOX = 0.0, ARROW = 2.0, POINT = 3.0;
const vec2 BAND[6] = vec2[](vec2(0, -1), vec2(1, -1), vec2(1, 1), vec2(0, -1), vec2(1, 1), vec2(0, 1));
// The corners at the ends of a box's edges, with a bit for each axis.
const int EDGES[24] = int[](0, 1, 2, 3, 0, 2, 1, 3, 4, 5, 6, 7, 4, 6, 5, 7, 0, 4, 1, 5, 2, 6, 3, 7);
// The length of an arrow's head, in half widths.
const float HEAD = 9.0;

vec4 project(vec3 point) {
  return projection * (view * vec4(point + offset, 1.0));
}

vec3 corner(int bits) {
  return mix(start, end, bvec3(bits & 1, bits & 2, bits & 4));
}

// Moves an end that is behind the near plane up to it.
vec4 clipped(vec4 here, vec4 other) {
  float ahead = here.z + here.w, otherAhead = other.z + other.w;
  return ahead < 0.0 && otherAhead > 0.0 ? mix(here, other, ahead / (ahead - otherAhead)) : here;
}

void main() {
  int edge = 2 * (gl_VertexID / 6);
  vec4 from = project(stroke == BOX ? corner(EDGES[edge]) : start);
  vec4 to = project(stroke == BOX ? corner(EDGES[edge + 1]) : end);
  vec4 a = clipped(from, to), b = clipped(to, from);
  vec2 way = (b.xy / b.w - a.xy / a.w) * screen.xy / screen.z;
  vec2 along = length(way) > 1e-4 ? normalize(way) : vec2(1.0, 0.0), across = vec2(-along.y, along.x);
  float head = stroke == ARROW ? min(HEAD, 0.5 * length(way)) : 0.0;

  vec2 place = BAND[gl_VertexID % 6];
  vec2 shift = place.y * across - place.x * head * along;
  inDot = vec2(0.0);
  if (stroke == POINT) {
    shift = inDot = vec2(2.0 * place.x - 1.0, place.y);
    place.x = 0.0;
  } else if (stroke == ARROW && gl_VertexID >= 6) {
    float side = float(gl_VertexID - 7);
    shift = head * (0.45 * side * across - abs(side) * along);
    place.x = 1.0;
  }
  gl_Position = place.x == 0.0 ? a : b;
  gl_Position.xy += shift * screen.z / screen.xy * gl_Position.w;
  depth = gl_Position.w;
  markColor = color;
}

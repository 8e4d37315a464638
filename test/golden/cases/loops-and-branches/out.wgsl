fn main_body(seed: u32) -> vec4f {
  var seed_1 = seed;
  var steps = 0u;
  while seed_1 > 1u {
    seed_1 = select(seed_1 >> 1u, seed_1 * 3u + 1u, (seed_1 & 1u) != 0u);
    steps++;
  }
  var sum = 0.0;
  for (var i = 0u; i < steps; i++) {
    if i == 2u {
      continue;
    } else if sum > 8.0 {
      break;
    }
    sum += f32(i);
  }
  switch steps {
    case 0u, 1u: {
      return vec4f(0.0);
    }
    default: {
      return vec4f(sum);
    }
  }
}

@fragment
fn main(@location(0) @interpolate(flat) seed: u32) -> @location(0) vec4f {
  return main_body(seed);
}

// The parameter table. Scene files, --set, validation, the panel, the rules' tuned() values and
// docs/keys.md all come from these rows.
//
//   Number, Integer: default, {allowed range}, {slider range}, unit, help
//   Vector:          default ({} is automatic), {allowed range}, unit, help
//   Choice:          "default|other|choices", help
//   Flag, Color:     default, help
//   File, Text, List: help

PARAMETER(Integer, scene, format, 1, {1, 1}, {1, 1}, "", "Version of the scene format.")
PARAMETER(Integer, scene, seed, 1, {0, 9e15}, {0, 1000}, "", "Decides the start, the terrain and every random draw.")
PARAMETER(Choice, scene, model, "steer|forage|roost|vicsek|couzin", "The rules that boids follow. Roost needs a 3D world.")

PARAMETER(Integer, flock, count, 100, {0, kMostBoids}, {0, 1 << 20}, "boids", "How many boids there are. With species, it scales their counts.")
PARAMETER(Choice, flock, start, "uniform|center|box", "Where boids start.")
PARAMETER(Vector, flock, start_min, {}, {-1e8, 1e8}, "units", "Low corner of the start box; the world's if not set.")
PARAMETER(Vector, flock, start_max, {}, {-1e8, 1e8}, "units", "High corner of the start box; the world's if not set.")
PARAMETER(File, flock, start_file, "A CSV of boids to start from. It decides the count.")
PARAMETER(Integer, flock, start_step, 0, {0, 1e15}, {0, 10000}, "steps", "Where the step counter starts, to go on from an exported frame. Earlier events apply at once.")
PARAMETER(Integer, flock, crowd_limit, 128, {1, 2048}, {8, 1024}, "boids", "Up to this many boids in a grid cell the search is exact. Above it, others see a sample of about this many.")

PARAMETER(Number, steer, max_speed, 3, {0, 1e4}, {0, 12}, "units/step", "No boid flies faster.")
PARAMETER(Number, steer, max_force, 0.05, {0, 1e4}, {0, 0.5}, "units/step²", "The most that one rule of weight 1 changes a velocity in a step.")
PARAMETER(Number, steer, sight, 50, {0, 1e7}, {0, 200}, "units", "How far a boid sees others for alignment and cohesion.")
PARAMETER(Number, steer, separation, 1.5, {-1e3, 1e3}, {0, 5}, "", "Weight of steering away from close neighbours.")
PARAMETER(Number, steer, alignment, 1, {-1e3, 1e3}, {0, 5}, "", "Weight of matching the heading of those in sight.")
PARAMETER(Number, steer, cohesion, 1, {-1e3, 1e3}, {0, 5}, "", "Weight of steering toward those in sight.")
PARAMETER(Number, steer, separation_radius, 25, {0, 1e7}, {0, 100}, "units", "Neighbours nearer than this are too close.")
PARAMETER(Number, steer, min_speed, 0, {0, 1e4}, {0, 12}, "units/step", "A moving boid is never slower.")
PARAMETER(Number, steer, view_angle, 360, {0, 360}, {0, 360}, "degrees", "Width of the field of view. Separation ignores it.")
PARAMETER(Choice, steer, separation_falloff, "inverse|none", "Whether nearer neighbours push harder, or all push alike.")
PARAMETER(Choice, steer, alignment_mode, "heading|velocity", "Match the neighbours' heading at full speed, or their mean velocity.")
PARAMETER(Flag, steer, damping, false, "Keeps the rules from overshooting, so that boids do not shiver.")
PARAMETER(Number, steer, flee, 3, {-1e3, 1e3}, {0, 10}, "", "Weight of steering away from species that this one flees.")
PARAMETER(Number, steer, chase, 2, {-1e3, 1e3}, {0, 10}, "", "Weight of steering toward species that this one chases.")

PARAMETER(Number, forage, speed, 10, {1e-6, 1e4}, {0.1, 20}, "units/step", "Every forager's speed.")
PARAMETER(Number, forage, turn, 0.75, {0, 1}, {0, 1}, "", "How much of the wanted direction is blended into the heading each step.")

PARAMETER(Number, roost, pull, 2, {-1e3, 1e3}, {0, 5}, "1/s²", "Pull toward the middle of the birds in flight.")
PARAMETER(Number, roost, inertia, 0.1, {-1e3, 1e3}, {0, 2}, "1/s", "Push along the mean velocity of the birds in flight.")
PARAMETER(Number, roost, proximity, 5, {-1e3, 1e3}, {0, 20}, "1/s²", "Push away from close birds.")
PARAMETER(Number, roost, proximity_distance, 5, {0, 1e7}, {0, 30}, "units", "Birds nearer than this are too close.")
PARAMETER(Number, roost, max_speed, 15, {0, 1e4}, {0, 60}, "units/s", "No bird flies faster.")
PARAMETER(Flag, roost, perch, true, "Birds that reach the ground rest on it.")
PARAMETER(Number, roost, perch_time, 5, {0, 3600}, {0, 20}, "s", "The shortest rest.")
PARAMETER(Number, roost, perch_variation, 5, {0, 3600}, {0, 20}, "s", "Each rest is longer by a random share of this.")
PARAMETER(Number, roost, takeoff_speed, 0.2, {0, 1e4}, {0, 15}, "units/s", "Upward speed on leaving the ground.")

PARAMETER(Number, vicsek, speed, 0.03, {1e-6, 1e4}, {0.001, 0.3}, "units/step", "Every particle's speed.")
PARAMETER(Number, vicsek, radius, 1, {0, 1e7}, {0, 3}, "units", "Headings are averaged within this distance.")
PARAMETER(Number, vicsek, noise, 2, {0, 6.3}, {0, 6.283}, "radians", "Width of the random turn added each step.")

PARAMETER(Number, couzin, speed, 0.3, {1e-6, 1e4}, {0.01, 1}, "units/step", "Every animal's speed.")
PARAMETER(Number, couzin, repulsion_radius, 1, {0, 1e6}, {0, 5}, "units", "Anyone nearer than this is avoided, and nothing else counts.")
PARAMETER(Number, couzin, orientation_width, 1, {0, 1e6}, {0, 15}, "units", "Width of the shell whose headings are matched.")
PARAMETER(Number, couzin, attraction_width, 14, {0, 1e6}, {0, 20}, "units", "Width of the outer shell that attracts.")
PARAMETER(Number, couzin, view_angle, 270, {0, 360}, {0, 360}, "degrees", "Width of the field of view. Repulsion ignores it.")
PARAMETER(Number, couzin, max_turn, 4, {0, 180}, {0, 20}, "degrees/step", "The sharpest turn.")
PARAMETER(Number, couzin, noise, 0.05, {0, 100}, {0, 0.5}, "", "Deviation of the Gaussian noise on each component of the wanted direction.")

PARAMETER(Number, terrain, weight, 0, {-1e3, 1e3}, {-5, 5}, "", "Weight of going downhill. A negative weight climbs.")
PARAMETER(Number, terrain, noise_scale, 0.003, {0, 100}, {0.0001, 0.02}, "cycles/unit", "Frequency of the hills.")
PARAMETER(Integer, terrain, octaves, 1, {1, 8}, {1, 6}, "", "Layers of ever finer hills.")
PARAMETER(File, terrain, image, "A heightmap in place of the noise, stretched over the world. White is high.")
PARAMETER(Choice, terrain, encoding, "grey|terrarium|mapbox", "How the image holds heights: as brightness, or as the colour code of an elevation tile.")
PARAMETER(Flag, terrain, stretch, false, "Takes the image's own lowest and highest values for black and white.")
PARAMETER(Flag, terrain, invert, false, "Swaps hills and valleys.")
PARAMETER(Number, terrain, smoothing, 4, {0, 256}, {0, 16}, "pixels", "Blur of an image's gradient, which hides 8-bit terraces.")
PARAMETER(Number, terrain, height, 0, {0, 1e7}, {0, 400}, "units", "In 3D, how far the ground rises above the world's floor.")

PARAMETER(Number, food, weight, 0, {-1e3, 1e3}, {-3, 3}, "", "Weight of heading for the food. A negative weight repels.")
PARAMETER(Vector, food, position, {}, {-1e8, 1e8}, "units", "Where the food is; the world's center if not set.")
PARAMETER(Choice, food, path, "still|loop", "Whether the food stays put or follows a slow closed curve.")

PARAMETER(Vector, world, size, {1280, 720}, {0.01, 1e7}, "units", "Two numbers for 2D, three for 3D.")
PARAMETER(Vector, world, origin, {}, {-1e7, 1e7}, "units", "The low corner; zeros if not set.")
PARAMETER(Choice, world, edges, "wrap|bounce|soft", "Boids come round the other side, are mirrored, or are pushed back.")
PARAMETER(Number, world, edge_push, 0.1, {0, 1e4}, {0, 1}, "units/step²", "Inward push past a soft edge.")
PARAMETER(Number, world, rate, 60, {0.1, 1000}, {1, 240}, "steps/s", "Steps a second when shown, and the roost model's time step.")

PARAMETER(Vector, wind, velocity, {}, {-1e4, 1e4}, "units/step", "A steady wind that carries every boid in flight.")
PARAMETER(Number, wind, curl, 0, {0, 1e4}, {0, 4}, "units/step", "Typical speed of a swirling, curl-noise wind.")
PARAMETER(Number, wind, scale, 0.002, {0, 100}, {0.0001, 0.02}, "cycles/unit", "Frequency of the swirls.")
PARAMETER(Number, wind, change, 0.001, {0, 1}, {0, 0.01}, "cycles/step", "How fast the swirls shift.")

PARAMETER(Number, avoid, distance, 60, {0, 1e7}, {0, 200}, "units", "How far ahead boids look for obstacles and for rising ground.")
PARAMETER(Number, avoid, turn, 0.3, {0, 10}, {0, 1}, "", "How sharply they turn away.")
PARAMETER(File, avoid, image, "A picture stretched over the world, whose dark parts are walls. A logo on transparency is its shape.")
PARAMETER(Flag, avoid, invert, false, "Swaps the picture's walls and open space.")

PARAMETER(Number, pointer, weight, 0, {-10, 10}, {-1, 1}, "", "How sharply boids near the pointer turn to it. The window's tools set this.")
PARAMETER(Vector, pointer, position, {}, {-1e8, 1e8}, "units", "Where the pointer is.")
PARAMETER(Number, pointer, radius, 200, {0, 1e8}, {0, 1000}, "units", "How far the pointer reaches.")

PARAMETER(Choice, view, color, "id|heading|speed|crowding", "What picks each boid's colour from the palette.")
PARAMETER(Choice, view, palette, "aurora|rainbow|ember|ocean|ink|tint", "The colours. Ink is black or white; tint is the one colour below.")
PARAMETER(Color, view, tint, "#ffffff", "The colour of the tint palette.")
PARAMETER(Choice, view, shape, "triangle|disc|none", "How boids are drawn. In 3D a triangle is a bird.")
PARAMETER(Number, view, size, 12, {1e-4, 1e6}, {0.05, 60}, "units", "Length of a boid.")
PARAMETER(Flag, view, outline, false, "Draws a white line round each boid, in 2D.")
PARAMETER(File, view, mesh, "An OBJ file drawn in place of the 3D bird. It should face +z, with y up.")
PARAMETER(Color, view, background, "#0b1018", "Behind everything in 2D; the top of the sky in 3D.")
PARAMETER(Color, view, horizon, "#33465e", "The low sky and the haze, in 3D.")
PARAMETER(Color, view, ground, "#52687a", "The colour of high ground.")
PARAMETER(Choice, view, terrain, "auto|relief|height|slope|hidden", "Shaded relief, raw height or downhill direction. Auto is relief when the terrain has any effect.")
PARAMETER(Choice, view, trails, "off|fading|lasting", "Lines left behind the boids.")
PARAMETER(Number, view, trail_opacity, 0.3, {0, 1}, {0.005, 1}, "", "Strength of one stroke.")
PARAMETER(Number, view, trail_width, 1, {1e-4, 1e6}, {0.01, 10}, "units", "Width of a stroke.")
PARAMETER(Number, view, trail_length, 30, {1, 1e5}, {2, 600}, "steps", "A fading trail is nearly gone after this long.")
PARAMETER(Flag, view, food_at_pointer, false, "In the window, the food follows the pointer.")

// The camera: from here to the end of the view's keys.
PARAMETER(Number, view, zoom, 1, {0.05, 1e5}, {0.25, 100}, "", "At 1 the whole world fits the picture.")
PARAMETER(Vector, view, center, {}, {-1e8, 1e8}, "units", "The point looked at; the world's center if not set.")
PARAMETER(Number, view, yaw, 20, {-360, 360}, {-180, 180}, "degrees", "In 3D, the camera's bearing.")
PARAMETER(Number, view, pitch, 15, {-89, 89}, {-30, 89}, "degrees", "In 3D, how far the camera looks down.")
PARAMETER(Integer, view, follow, -1, {-1, kMostBoids}, {-1, 100}, "", "The id of a boid to follow, or -1.")
PARAMETER(Flag, view, track, false, "Keeps the middle of the flock in the middle of the picture.")

PARAMETER(Text, species, name, "What other species and --set call it.")
PARAMETER(Integer, species, count, 100, {0, kMostBoids}, {0, 100000}, "boids", "How many there are.")
PARAMETER(Color, species, color, "", "Its colour; the palette's if not set.")
PARAMETER(Choice, species, shape, "auto|triangle|disc|none", "Its shape; auto is view.shape.")
PARAMETER(Number, species, size, 0, {0, 1e6}, {0, 60}, "units", "Its length; 0 is view.size.")
PARAMETER(List, species, flocks, "Other species that it flocks with. It flocks with its own kind unless another list names it.")
PARAMETER(List, species, ignores, "Species that it ignores, as it does any other that no list names.")
PARAMETER(List, species, flees, "Species that it flees when they are within its sight.")
PARAMETER(List, species, chases, "Species that it chases when it sees them.")

PARAMETER(Choice, obstacle, shape, "circle|sphere|box|wall", "Circle and sphere are the same. A wall is a thick line, upright in 3D.")
PARAMETER(Vector, obstacle, center, {}, {-1e8, 1e8}, "units", "Its middle; the world's center if not set.")
PARAMETER(Number, obstacle, radius, 40, {0, 1e7}, {1, 300}, "units", "A circle's radius, or half a wall's thickness.")
PARAMETER(Vector, obstacle, size, {}, {-1e8, 1e8}, "units", "A box's sides (twice the radius if not set), or the line from one end of a wall to the other.")

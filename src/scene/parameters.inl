// The parameter table. Scene files, --set, validation, the panel, the rules' tuned() values and
// docs/keys.md all come from these rows.
//
// A row is its kind, group, name and marks (see parameters.h), and then:
//
//   Number, Integer: default, {allowed range}, {slider range}, unit, help
//   Vector:          default ({} is automatic), {allowed range}, unit, help
//   Choice:          "default|other|choices", help
//   Flag, Color:     default, help
//   File, Text, List: help

PARAMETER(Integer, scene, format, Costly, 1, {1, 1}, {1, 1}, "", "Version of the scene format.")
PARAMETER(Integer, scene, seed, Costly, 1, {0, 9e15}, {0, 1000}, "", "Decides the start, the terrain and every random draw.")
PARAMETER(Choice, scene, model, Costly, modelNames(), "The rules that boids follow.")

PARAMETER(Integer, flock, count, Costly | IfNoStartFile, 100, {0, kMostBoids}, {0, 1 << 20}, "boids", "How many boids there are. With species, it scales their counts.")
PARAMETER(Choice, flock, start, Costly | IfNoStartFile, "uniform|center|box|sheet", "Where boids start. A sheet is a level flock that suits the count, with one heading, round the food's position; in 3D, hunters start above it.")
PARAMETER(Number, flock, start_spacing, Costly | IfStartSheet | IfNoStartFile, 1.36, {1e-6, 1e6}, {0.1, 50}, "units", "The side of the cube, or in 2D the square, that each boid of a sheet has to itself.")
PARAMETER(Vector, flock, start_min, Place | Costly | IfStartBox | IfNoStartFile, {}, {-1e8, 1e8}, "units", "Low corner of the start box; the world's if not set.")
PARAMETER(Vector, flock, start_max, Place | Costly | IfStartBox | IfNoStartFile, {}, {-1e8, 1e8}, "units", "High corner of the start box; the world's if not set.")
PARAMETER(File, flock, start_file, Costly, "A CSV of boids to start from. It decides the count.")
PARAMETER(Integer, flock, start_step, Costly, 0, {0, 1e15}, {0, 10000}, "steps", "Where the step counter starts, to go on from an exported frame. Earlier events apply at once.")
PARAMETER(Integer, flock, nearest, Costly | WithNeighbors, 0, {0, 16}, {0, 16}, "boids", "Each boid heeds only this many of its nearest neighbours; 0 is all in range. A model that is made for a certain number has that as its default.")
PARAMETER(Integer, flock, crowd_limit, Costly | WithNeighbors, -1, {-1, 2048}, {-1, 1024}, "boids", "Others see a weighted sample of a cell that holds more. 0 never samples, and -1 is the model's own limit, which is 128 or 20,000.")
PARAMETER(Choice, flock, sampling, Costly | WithNeighbors, "weighted|unweighted", "Unweighted is how murmur 0.1 sampled, which distorts dense flocks. Its snapshots and recordings use it.")

#define MODEL(...)
#include "models/list.inl"
#undef MODEL

PARAMETER(Number, terrain, weight, Costly | WithSlope, 0, {-1e3, 1e3}, {-5, 5}, "", "Weight of going downhill. A negative weight climbs.")
PARAMETER(Number, terrain, noise_scale, Costly | IfNoHeightmap | IfTerrain, 0.003, {0, 100}, {0.0001, 0.02}, "cycles/unit", "Frequency of the hills.")
PARAMETER(Integer, terrain, octaves, Costly | IfNoHeightmap | IfTerrain, 1, {1, 8}, {1, 6}, "", "Layers of ever finer hills.")
PARAMETER(File, terrain, image, Costly | IfTerrain, "A heightmap in place of the noise, stretched over the world. White is high.")
PARAMETER(Choice, terrain, encoding, Costly | IfHeightmap, "grey|terrarium|mapbox", "How the image holds heights: as brightness, or as the colour code of an elevation tile.")
PARAMETER(Flag, terrain, stretch, Costly | IfHeightmap, false, "Takes the image's own lowest and highest values for black and white.")
PARAMETER(Flag, terrain, invert, Costly | IfTerrain, false, "Swaps hills and valleys.")
PARAMETER(Number, terrain, smoothing, Costly | IfHeightmap, 4, {0, 256}, {0, 16}, "pixels", "Blur of an image's gradient, which hides 8-bit terraces.")
PARAMETER(Number, terrain, height, Place | Costly | In3D, 0, {0, 1e7}, {0, 400}, "units", "In 3D, how far the ground rises above the world's floor.")

PARAMETER(Number, food, weight, WithFood | WithFoodWeight, 0, {-1e3, 1e3}, {-3, 3}, "", "Weight of heading for the food. A negative weight repels.")
PARAMETER(Vector, food, position, Place | WithFood | IfFood | IfStillFood, {}, {-1e8, 1e8}, "units", "Where the food is; the world's center if not set.")
PARAMETER(Choice, food, path, WithFood | IfFood, "still|loop", "Whether the food stays put or follows a slow closed curve.")

PARAMETER(Vector, world, size, Place | Costly, {1280, 720}, {0.01, 1e7}, "units", "Two numbers for 2D, three for 3D.")
PARAMETER(Vector, world, origin, Place | Costly, {}, {-1e7, 1e7}, "units", "The low corner; zeros if not set.")
PARAMETER(Choice, world, edges, Costly, "wrap|bounce|soft", "Boids come round the other side, are mirrored, or are pushed back.")
PARAMETER(Number, world, edge_push, IfSoftEdges, 0.1, {0, 1e4}, {0, 1}, "units/step²", "Inward push past a soft edge.")
PARAMETER(Number, world, rate, Costly, 60, {0.1, 1000}, {1, 240}, "steps/s", "Steps a second when shown, and the time step of a model whose keys are per second.")

PARAMETER(Vector, wind, velocity, Plain, {}, {-1e4, 1e4}, "units/step", "A steady wind that carries every boid in flight.")
PARAMETER(Number, wind, curl, Plain, 0, {0, 1e4}, {0, 4}, "units/step", "Typical speed of a swirling, curl-noise wind.")
PARAMETER(Number, wind, scale, IfCurl, 0.002, {0, 100}, {0.0001, 0.02}, "cycles/unit", "Frequency of the swirls.")
PARAMETER(Number, wind, change, IfCurl, 0.001, {0, 1}, {0, 0.01}, "cycles/step", "How fast the swirls shift.")

PARAMETER(Number, avoid, distance, IfAvoiding, 60, {0, 1e7}, {0, 200}, "units", "How far ahead boids look for obstacles and for rising ground.")
PARAMETER(Number, avoid, turn, IfAvoiding, 0.3, {0, 10}, {0, 1}, "", "How sharply they turn away.")
PARAMETER(File, avoid, image, Costly, "A picture stretched over the world, whose dark parts are walls. A logo on transparency is its shape.")
PARAMETER(Flag, avoid, invert, Costly | IfWallImage, false, "Swaps the picture's walls and open space.")

PARAMETER(Number, pointer, weight, Plain, 0, {-10, 10}, {-1, 1}, "", "How sharply boids near the pointer turn to it. The window's tools set this.")
PARAMETER(Vector, pointer, position, Place | IfPointer, {}, {-1e8, 1e8}, "units", "Where the pointer is.")
PARAMETER(Number, pointer, radius, IfPointer, 200, {0, 1e8}, {0, 1000}, "units", "How far the pointer reaches.")

PARAMETER(Choice, view, color, Plain, "id|heading|speed|crowding", "What picks each boid's colour from the palette.")
PARAMETER(Choice, view, palette, Plain, "aurora|rainbow|ember|ocean|ink|tint", "The colours. Ink is black or white; tint is the one colour below.")
PARAMETER(Color, view, tint, IfTint, "#ffffff", "The colour of the tint palette.")
PARAMETER(Choice, view, shape, Plain, "triangle|disc|none|starling|falcon", "How boids are drawn. In 3D a triangle is a bird. The last two are birds that are true to life in 3D, and triangles in 2D.")
PARAMETER(Number, view, size, Plain, 12, {1e-4, 1e6}, {0.05, 60}, "units", "Length of a boid.")
PARAMETER(Flag, view, outline, In2D, false, "Draws a white line round each boid, in 2D.")
PARAMETER(File, view, mesh, In3D, "An OBJ file drawn in place of the 3D bird. It should face +z, with y up.")
PARAMETER(Color, view, background, Plain, "#0b1018", "Behind everything in 2D; the top of the sky in 3D.")
PARAMETER(Color, view, horizon, In3D, "#33465e", "The low sky and the haze, in 3D.")
PARAMETER(Number, view, clouds, In3D, 0, {0, 1}, {0, 1}, "", "How much of the sky has high clouds, in 3D.")
PARAMETER(Color, view, ground, Plain, "#52687a", "The colour of high ground.")
PARAMETER(Choice, view, terrain, Plain, "auto|relief|height|slope|hidden", "Shaded relief, raw height or downhill direction. Auto is relief when the terrain has any effect.")
PARAMETER(Choice, view, trails, Plain, "off|fading|lasting", "Lines left behind the boids.")
PARAMETER(Number, view, trail_opacity, IfTrails, 0.3, {0, 1}, {0.005, 1}, "", "Strength of one stroke.")
PARAMETER(Number, view, trail_width, IfTrails, 1, {1e-4, 1e6}, {0.01, 10}, "units", "Width of a stroke.")
PARAMETER(Number, view, trail_length, IfFadingTrails, 30, {1, 1e5}, {2, 600}, "steps", "A fading trail is nearly gone after this long.")
PARAMETER(Flag, view, food_at_pointer, WithFood | IfFood, false, "In the window, the food follows the pointer.")

PARAMETER(Number, view, zoom, Camera, 1, {0.05, 1e5}, {0.25, 100}, "", "At 1, what view.fit names fits the picture.")
PARAMETER(Choice, view, fit, Camera, "world|start", "What the zoom is measured against: the whole world, or where boids start, which for a sheet follows the count.")
PARAMETER(Vector, view, center, Camera | Place | IfFreeCamera, {}, {-1e8, 1e8}, "units", "The point looked at; the world's center if not set.")
PARAMETER(Number, view, yaw, Camera | In3D, 20, {-360, 360}, {-180, 180}, "degrees", "In 3D, the camera's bearing.")
PARAMETER(Number, view, pitch, Camera | In3D, 15, {-89, 89}, {-30, 89}, "degrees", "In 3D, how far the camera looks down.")
PARAMETER(Integer, view, follow, Camera | IfFollowedExists, -1, {-1, kMostBoids}, {-1, 100}, "", "The id of a boid to follow, or -1.")
PARAMETER(Flag, view, track, Camera, false, "Keeps the middle of the flock in the middle of the picture.")

PARAMETER(Text, species, name, Costly, "What other species and --set call it.")
PARAMETER(Integer, species, count, Costly, 100, {0, kMostBoids}, {0, 100000}, "boids", "How many there are.")
PARAMETER(Color, species, color, Costly, "", "Its colour; the palette's if not set.")
PARAMETER(Choice, species, shape, Costly, "auto|triangle|disc|none|starling|falcon", "Its shape; auto is view.shape.")
PARAMETER(File, species, mesh, In3D, "An OBJ file drawn in place of its bird, as view.mesh is.")
PARAMETER(Number, species, size, Plain, 0, {0, 1e6}, {0, 60}, "units", "Its length; 0 is view.size.")
PARAMETER(List, species, flocks, Costly, "Other species that it flocks with. It flocks with its own kind unless another list names it.")
PARAMETER(List, species, ignores, Costly, "Species that it ignores, as it does any other that no list names.")
PARAMETER(List, species, flees, Costly, "Species that it flees.")
PARAMETER(Number, species, fear_radius, IfFleeing, 0, {0, 1e7}, {0, 400}, "units", "How near those that it flees must be; 0 is as far as it sees.")
PARAMETER(List, species, chases, Costly, "Species that it chases when it sees them.")

PARAMETER(Choice, obstacle, shape, Costly, "circle|sphere|box|wall", "Circle and sphere are the same. A wall is a thick line, upright in 3D.")
PARAMETER(Vector, obstacle, center, Place | Costly, {}, {-1e8, 1e8}, "units", "Its middle; the world's center if not set.")
PARAMETER(Number, obstacle, radius, Place | Costly, 40, {0, 1e7}, {1, 300}, "units", "A circle's radius, or half a wall's thickness.")
PARAMETER(Vector, obstacle, size, Place | Costly, {}, {-1e8, 1e8}, "units", "A box's sides (twice the radius if not set), or the line from one end of a wall to the other.")
PARAMETER(Flag, obstacle, moving, Costly, false, "Makes it cheap to move or reshape at every step. Each such one costs every boid a little, and a scene may have 64.")

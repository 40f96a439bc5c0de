// This is the parameter table. Scene files, --set, validation, the panel, the shaders' tuned() values and docs/keys.md
// all come from these rows.
//
// A row is its kind, group, name and marks (see parameters.h), and then:
//
//   Number, Integer: default, {allowed range}, {slider range}, unit, help
//   Vector:          default ({} is automatic), {allowed range}, unit, help
//   Choice:          "default|other|choices", help
//   Flag, Color:     default, help
//   Any other kind:  help

PARAMETER(Integer, scene, format, ForStart | Costly, 1, {1, 1}, {1, 1}, "", "Version of the scene format.")
PARAMETER(Integer, scene, seed, ForStart | Costly, 1, {0, 9e15}, {0, 1000}, "", "Decides the start, the terrain and every random draw.")
PARAMETER(Choice, scene, model, Costly, modelNames(), "The rules that boids follow.")

PARAMETER(Integer, flock, count, Lead | Costly | IfNoStartFile, 100, {0, kMaxBoids}, {0, 1 << 20}, "boids", "How many boids there are. With species, it scales their counts.")
PARAMETER(Integer, flock, capacity, Costly | WithLife, 0, {0, kMaxBoids}, {0, 1 << 22}, "boids", "The most boids that there can be; births past it are refused. 0 is 8 times the count, or 65,536 if that is more.")
PARAMETER(Choice, flock, start, Costly | IfNoStartFile, "uniform|center|box|sheet", "Where boids start. A sheet is a level flock that suits the count, with one heading, round the food's position; in 3D, hunters start above it.")
PARAMETER(Number, flock, start_spacing, ForStart | Costly | IfStartSheet | IfNoStartFile, 1.36, {1e-6, 1e6}, {0.1, 50}, "units", "The side of the cube, or in 2D the square, that each boid of a sheet has to itself.")
PARAMETER(Vector, flock, start_min, ForStart | Place | Costly | IfStartBox | IfNoStartFile, {}, {-1e8, 1e8}, "units", "Low corner of the start box; the world's if not set.")
PARAMETER(Vector, flock, start_max, ForStart | Place | Costly | IfStartBox | IfNoStartFile, {}, {-1e8, 1e8}, "units", "High corner of the start box; the world's if not set.")
PARAMETER(File, flock, start_file, Costly, "A CSV of boids to start from. It decides the count.")
PARAMETER(Words, flock, start_columns, ForStart | Costly, "Which columns of that file hold what, as in frame=Slice,x=PosX,y=PosY. Those that it leaves out go by their names.")
PARAMETER(Integer, flock, start_step, ForStart | Costly, 0, {0, 1e15}, {0, 10000}, "steps", "Where the step counter starts. Earlier events apply at once.")
PARAMETER(Integer, flock, nearest, Costly | WithNeighbors, 0, {0, 16}, {0, 16}, "boids", "Each boid heeds only this many of its nearest neighbours; 0 is all in range. A model that is made for a certain number has that as its default.")
PARAMETER(Integer, flock, crowd_limit, Costly | WithNeighbors, -1, {-1, 2048}, {-1, 1024}, "boids", "Others see only a weighted sample of a cell that holds more, which is quicker but changes a dense flock. -1 is exact up to 20,000 in a cell, and 0 never samples.")
PARAMETER(Choice, flock, sampling, Costly | WithNeighbors, "weighted|unweighted", "Unweighted is how murmur 0.1 sampled, which distorts dense flocks. Its snapshots and recordings use it.")

#define MODEL(...)
#include "models/list.inl"
#undef MODEL

PARAMETER(Number, cells, size, Costly | WithCells, 0, {0, 1e7}, {0.25, 40}, "units", "The side of one of a rule's cells, rounded so that a whole number fits. 0 puts 256 along the world's longest side, or 64 in 3D.")

PARAMETER(Number, terrain, weight, Lead | Costly | WithSlope, 0, {-1e3, 1e3}, {-5, 5}, "", "Weight of going downhill. A negative weight climbs.")
PARAMETER(Number, terrain, noise_scale, Costly | IfNoHeightmap | IfTerrain, 0.003, {0, 100}, {0.0001, 0.02}, "cycles/unit", "Frequency of the hills.")
PARAMETER(Integer, terrain, octaves, Costly | IfNoHeightmap | IfTerrain, 1, {1, 8}, {1, 6}, "", "Layers of ever finer hills.")
PARAMETER(File, terrain, image, Costly | IfTerrain, "A heightmap in place of the noise, stretched over the world. White is high.")
PARAMETER(Choice, terrain, encoding, Costly | IfHeightmap, "grey|terrarium|mapbox", "How the image holds heights: as brightness, or as the colour code of an elevation tile.")
PARAMETER(Flag, terrain, stretch, Costly | IfHeightmap, false, "Takes the image's own lowest and highest values for black and white.")
PARAMETER(Flag, terrain, invert, Costly | IfTerrain, false, "Swaps hills and valleys.")
PARAMETER(Number, terrain, smoothing, Costly | IfHeightmap, 4, {0, 256}, {0, 16}, "pixels", "Blur of an image's gradient, which hides 8-bit terraces.")
PARAMETER(Number, terrain, height, Place | Costly | In3D, 0, {0, 1e7}, {0, 400}, "units", "In 3D, how far the ground rises above the world's floor.")

PARAMETER(Number, food, weight, Lead | WithFood | WithFoodWeight, 0, {-1e3, 1e3}, {-3, 3}, "", "Weight of heading for the food. A negative weight repels.")
PARAMETER(Vector, food, position, Place | WithFood | IfFood | IfStillFood, {}, {-1e8, 1e8}, "units", "Where the food is; the world's center if not set.")
PARAMETER(Choice, food, path, WithFood | IfFood, "still|loop", "Whether the food stays put or follows a slow closed curve.")

PARAMETER(Vector, world, size, Place | Costly, {1280, 720}, {0.01, 1e7}, "units", "Two numbers for 2D, three for 3D.")
PARAMETER(Vector, world, origin, Place | Costly, {}, {-1e7, 1e7}, "units", "The low corner; zeros if not set.")
PARAMETER(Choice, world, edges, Costly, "wrap|bounce|soft", "Boids come round the other side, are mirrored, or are pushed back.")
PARAMETER(Number, world, edge_push, IfSoftEdges, 0.1, {0, 1e4}, {0, 1}, "units/step²", "Inward push past a soft edge.")
PARAMETER(Number, world, rate, Costly, 60, {0.1, 1000}, {1, 240}, "steps/s", "Steps a second when shown, and the time step of a model whose keys are per second.")

PARAMETER(Vector, wind, velocity, Plain, {}, {-1e4, 1e4}, "units/step", "A steady wind that carries every boid in flight.")
PARAMETER(Number, wind, curl, Lead, 0, {0, 1e4}, {0, 4}, "units/step", "Typical speed of a swirling, curl-noise wind.")
PARAMETER(Number, wind, scale, IfCurl, 0.002, {0, 100}, {0.0001, 0.02}, "cycles/unit", "Frequency of the swirls.")
PARAMETER(Number, wind, change, IfCurl, 0.001, {0, 1}, {0, 0.01}, "cycles/step", "How fast the swirls shift.")

PARAMETER(Number, avoid, distance, IfAvoiding, 60, {0, 1e7}, {0, 200}, "units", "How far ahead boids look for obstacles and for rising ground.")
PARAMETER(Number, avoid, turn, IfAvoiding, 0.3, {0, 10}, {0, 1}, "", "How sharply they turn away.")
PARAMETER(File, avoid, image, Costly, "A picture stretched over the world, whose dark parts are walls. A logo on transparency is its shape.")
PARAMETER(Flag, avoid, invert, Costly | IfWallImage, false, "Swaps the picture's walls and open space.")

PARAMETER(Words, shape, text, Lead | Costly, "Words that the flock gathers into. A scene has one shape at a time: this, the image or the mesh.")
PARAMETER(File, shape, font, Costly | IfShapeText, "A TrueType or OpenType file for the text; the built-in Inter if not set.")
PARAMETER(File, shape, image, Costly, "A picture whose dark parts the flock fills. A logo on transparency is its shape.")
PARAMETER(Flag, shape, invert, Costly | IfShapeImage, false, "Fills the rest of the picture instead.")
PARAMETER(File, shape, mesh, Costly, "An OBJ file that the flock fills, or builtin:knot. In 2D it is the mesh's silhouette.")
PARAMETER(Number, shape, weight, Lead | IfShape, 1, {0, 100}, {0, 2}, "", "How firmly the flock is drawn in and held. 0 lets go.")
PARAMETER(Number, shape, speed, IfShape, 0, {0, 1e4}, {0, 12}, "units/step", "How fast boids fly to the shape. 0 is the model's top speed, or 3 for a rule.")
PARAMETER(Number, shape, stir, IfShape, 0.5, {0, 1}, {0, 1}, "", "How fast boids move inside the shape, as a fraction of that speed.")
PARAMETER(Vector, shape, center, Place | IfShape, {}, {-1e8, 1e8}, "units", "Its middle; the world's center if not set.")
PARAMETER(Vector, shape, size, Place | Costly | IfShape, {}, {0.001, 1e8}, "units", "The box that text or a mesh fits in, four fifths of the world if not set; or that a picture is stretched over, the whole world if not set.")
PARAMETER(Number, shape, yaw, Costly | IfShapeMesh, 0, {-360, 360}, {-180, 180}, "degrees", "Turns the mesh about its y axis.")
PARAMETER(Number, shape, pitch, Costly | IfShapeMesh, 0, {-360, 360}, {-180, 180}, "degrees", "Turns it about its x axis, before the yaw.")
PARAMETER(Number, shape, roll, Costly | IfShapeMesh, 0, {-360, 360}, {-180, 180}, "degrees", "Turns it about its z axis, before the pitch.")

PARAMETER(Number, pointer, weight, Plain, 0, {-10, 10}, {-1, 1}, "", "How sharply boids near the pointer turn to it. The window's tools set this.")
PARAMETER(Vector, pointer, position, Place | IfPointer, {}, {-1e8, 1e8}, "units", "Where the pointer is.")
PARAMETER(Number, pointer, radius, IfPointer, 200, {0, 1e8}, {0, 1000}, "units", "How far the pointer reaches.")

PARAMETER(Choice, view, color, Lead, "id|heading|speed|crowding", "What picks each boid's colour from the palette.")
PARAMETER(Choice, view, palette, IfNoOwnColors, "aurora|rainbow|ember|ocean|ink|tint|sunset", "The colours. Ink is black or white; tint is the one colour below.")
PARAMETER(Colors, view, colors, Plain, "Your own palette, which runs through these colours in place of view.palette.")
PARAMETER(Color, view, tint, IfTint | IfNoOwnColors, "#ffffff", "The colour of the tint palette.")
PARAMETER(Choice, view, shape, Lead, "triangle|disc|none|starling|falcon|fish", "How boids are drawn. In 3D a triangle is a bird. The last three are true to life in 3D, and triangles in 2D.")
PARAMETER(Number, view, size, Lead, 12, {1e-4, 1e6}, {0.05, 60}, "units", "Length of a boid.")
PARAMETER(Flag, view, outline, In2D, false, "Draws a white line round each boid, in 2D.")
PARAMETER(File, view, mesh, In3D, "An OBJ file drawn in place of the 3D bird. It should face +z, with y up.")
PARAMETER(Color, view, background, Lead, "#0b1018", "Behind everything in 2D; the top of the sky in 3D.")
PARAMETER(Color, view, horizon, In3D, "#33465e", "The low sky and the haze, in 3D.")
PARAMETER(Number, view, clouds, In3D, 0, {0, 1}, {0, 1}, "", "How much of the sky has high clouds, in 3D.")
PARAMETER(Color, view, ground, Plain, "#52687a", "The colour of high ground.")
PARAMETER(Choice, view, terrain, Plain, "auto|relief|height|slope|hidden|natural", "Shaded relief, raw height or downhill direction. Auto is relief when the terrain has any effect. Natural is relief without contours or a grid.")
PARAMETER(Choice, view, trails, Lead, "off|fading|lasting", "Lines left behind the boids.")
PARAMETER(Number, view, trail_opacity, IfTrails, 0.3, {0, 1}, {0.005, 1}, "", "Strength of one stroke.")
PARAMETER(Number, view, trail_width, IfTrails, 1, {1e-4, 1e6}, {0.01, 10}, "units", "Width of a stroke.")
PARAMETER(Number, view, trail_length, IfFadingTrails, 30, {1, 1e5}, {2, 600}, "steps", "A fading trail is nearly gone after this long.")
PARAMETER(Number, view, cells, WithCells, 1, {0, 1}, {0, 1}, "", "Multiplies the opacity that a rule gives its cells.")
PARAMETER(Flag, view, food_at_pointer, WithFood | IfFood, false, "In the window, the food follows the pointer.")

PARAMETER(Color, view, rock, IfAvoiding, "", "The colour of obstacles, which are then shaded as stone; plain, and from view.ground, if not set.")
PARAMETER(Number, view, water, In3D, 0, {0, 1}, {0, 1}, "", "In 3D, how strongly light falls through water: in shafts, and in ripples on the ground.")

PARAMETER(Choice, view, blend, Light, "over|add", "Whether boids and trails cover what is behind them, or add their light to it.")
PARAMETER(Number, view, exposure, Light, 1, {0, 1000}, {0.02, 8}, "", "Multiplies the light of boids and trails.")
PARAMETER(Choice, view, tone, Light, "clip|film", "Light past white is cut off, or rolls off toward white as on film.")
PARAMETER(Number, view, glow, Lead | Light, 0, {0, 100}, {0, 4}, "", "Bloom: how much of that light is added again, blurred.")
PARAMETER(Number, view, glow_size, IfGlow, 0.04, {0.004, 0.5}, {0.004, 0.2}, "", "How far the glow spreads, as a fraction of the picture's height.")
PARAMETER(Number, view, shutter, Light, 0, {0, 4}, {0, 1}, "", "Motion blur: the fraction of a frame's time for which the shutter is open.")
PARAMETER(Integer, view, shutter_samples, IfShutter, 12, {2, 256}, {2, 64}, "", "How many times the flock is drawn while it is open. The window draws 4 at most, and has no blur on a software driver.")

PARAMETER(Number, view, zoom, Camera, 1, {0.05, 1e5}, {0.25, 100}, "", "At 1, what view.fit names fits the picture.")
PARAMETER(Choice, view, fit, Camera, "world|start", "What the zoom is measured against: the whole world, or where boids start, which for a sheet follows the count.")
PARAMETER(Vector, view, center, Camera | Place | IfFreeCamera, {}, {-1e8, 1e8}, "units", "The point looked at; the world's center if not set.")
PARAMETER(Number, view, yaw, Camera | In3D, 20, {-36000, 36000}, {-180, 180}, "degrees", "In 3D, the camera's bearing.")
PARAMETER(Number, view, pitch, Camera | In3D, 15, {-89, 89}, {-30, 89}, "degrees", "In 3D, how far the camera looks down.")
PARAMETER(Number, view, roll, Camera, 0, {-36000, 36000}, {-180, 180}, "degrees", "Turns the camera clockwise about its line of sight.")
PARAMETER(Number, view, field_of_view, Camera | In3D, 41.6, {1, 160}, {10, 120}, "degrees", "In 3D, the angle across the picture's shorter side. The camera stays where it is.")
PARAMETER(Integer, view, follow, Camera, -1, {-1, kMaxIds}, {-1, 100}, "", "The id of a boid to follow, or -1.")
PARAMETER(Flag, view, track, Camera, false, "Keeps the middle of the flock in the middle of the picture.")

PARAMETER(Text, species, name, Costly, "What other species and --set call it.")
PARAMETER(Integer, species, count, Costly, 100, {0, kMaxBoids}, {0, 100000}, "boids", "How many there are.")
PARAMETER(Color, species, color, Costly | Drawn, "", "Its colour; the palette's if not set.")
PARAMETER(Choice, species, shape, Costly, "auto|triangle|disc|none|starling|falcon|fish", "Its shape; auto is view.shape.")
PARAMETER(File, species, mesh, In3D, "An OBJ file drawn in place of its bird, as view.mesh is.")
PARAMETER(Number, species, size, Drawn, 0, {0, 1e6}, {0, 60}, "units", "Its length; 0 is view.size.")
PARAMETER(List, species, flocks, Costly, "Other species that it flocks with. It flocks with its own kind unless another list names it.")
PARAMETER(List, species, ignores, Costly, "Species that it ignores, as it does any other that no list names.")
PARAMETER(List, species, flees, Costly, "Species that it flees.")
PARAMETER(Number, species, fear_radius, IfFleeing, 0, {0, 1e7}, {0, 400}, "units", "How near those that it flees must be; 0 is as far as it sees.")
PARAMETER(List, species, chases, Costly, "Species that it chases when it sees them.")

PARAMETER(Choice, obstacle, shape, Costly, "circle|sphere|box|wall|mesh", "Circle and sphere are the same. A wall is a thick line, upright in 3D. Naming a mesh is enough to make it one.")
PARAMETER(File, obstacle, mesh, Costly, "An OBJ file, or builtin:knot. In 2D the obstacle is its silhouette.")
PARAMETER(Vector, obstacle, center, Place | Costly, {}, {-1e8, 1e8}, "units", "Its middle; the world's center if not set.")
PARAMETER(Number, obstacle, radius, Place | Costly, 40, {0, 1e7}, {1, 300}, "units", "A circle's radius, or half a wall's thickness.")
PARAMETER(Vector, obstacle, size, Place | Costly, {}, {-1e8, 1e8}, "units", "The sides of a box, or of the box that a mesh fits in (twice the radius if not set); or the line from one end of a wall to the other.")
PARAMETER(Number, obstacle, yaw, Costly, 0, {-360, 360}, {-180, 180}, "degrees", "Turns a mesh about its y axis.")
PARAMETER(Number, obstacle, pitch, Costly, 0, {-360, 360}, {-180, 180}, "degrees", "Turns it about its x axis, before the yaw.")
PARAMETER(Number, obstacle, roll, Costly, 0, {-360, 360}, {-180, 180}, "degrees", "Turns it about its z axis, before the pitch.")
PARAMETER(Flag, obstacle, hidden, Costly, false, "Boids avoid it, but it is not drawn.")
PARAMETER(Flag, obstacle, moving, Costly, false, "Makes it cheap to move or reshape at every step. Each such one costs every boid a little, and a scene may have 64.")

#pragma once

// Each check describes the first problem that it finds in a scene, or returns "" if it finds none.

#include "scene/scene.h"

namespace murmur {

std::string checkStartFile(const Scene& scene);
std::string checkStartHeights(const Scene& scene);
std::string checkStartVelocities(const Scene& scene);
std::string checkStartMemory(const Scene& scene);
std::string checkMeshesOfSpecies(const Scene& scene);
std::string checkStartBoxIsInside(const Scene& scene);
std::string checkWalls(const Scene& scene);
std::string checkHeights(const Scene& scene);
std::string checkNoise(const Scene& scene);
std::string checkSpeed(const Scene& scene);
std::string checkObstacleKeys(const Scene& scene);
std::string checkSmallObstacles(const Scene& scene);

std::string checkRelationsOfRule(const Scene& scene);
std::string checkTextOfRule(const Scene& scene);
std::string checkReachOfRule(const Scene& scene);
std::string checkUniformsOfRule(const Scene& scene);
std::string checkPicturesOfRule(const Scene& scene);
std::string checkWallsOfRule(const Scene& scene);
std::string checkSpeciesOfRule(const Scene& scene);

std::string checkOpenMeshes(const Scene& scene);
std::string checkTrackedEvents(const Scene& scene);
std::string checkSlowTracks(const Scene& scene);
std::string checkShapeFits(const Scene& scene);
std::string checkColorsOfPicture(const Scene& scene);
std::string checkAddedLight(const Scene& scene);

}  // namespace murmur

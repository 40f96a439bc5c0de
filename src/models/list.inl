// Lists every model; the first is the default. docs/architecture.md says how to add one. New models go at the end,
// because a saved "species.0.speed" means the first model that has such a key.
#include "models/steer.inl"
#include "models/forage.inl"
#include "models/roost.inl"
#include "models/vicsek.inl"
#include "models/couzin.inl"
#include "models/rule.inl"
#include "models/starling.inl"

// Every model; the first is the default. docs/architecture.md says how to add one.
#include "models/steer.inl"
#include "models/forage.inl"
#include "models/roost.inl"
#include "models/vicsek.inl"
#include "models/couzin.inl"

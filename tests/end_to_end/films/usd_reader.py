"""Runs under OpenUSD's own Python. It prints what that library makes of a stage, as JSON."""

import json
import sys

import numpy as np
from pxr import Usd, UsdGeom

stage = Usd.Stage.Open(sys.argv[1])
(flock,) = [UsdGeom.PointInstancer(prim) for prim in stage.Traverse() if prim.IsA(UsdGeom.PointInstancer)]
(camera,) = [UsdGeom.Camera(prim) for prim in stage.Traverse() if prim.IsA(UsdGeom.Camera)]
meshes = [UsdGeom.Mesh(stage.GetPrimAtPath(path)) for path in flock.GetPrototypesRel().GetTargets()]


def listed(value):
    return np.array(value).tolist()


def frame_at(time):
    frustum = camera.GetCamera(time).frustum
    names = ["ids", "positions", "velocities", "scales", "protoIndices", "extent"]
    names += ["primvars:displayColor", "primvars:displayOpacity", "primvars:wingPhase"]
    return {name.split(":")[-1]: listed(flock.GetPrim().GetAttribute(name).Get(time)) for name in names} | {
        "instances": listed(flock.ComputeInstanceTransformsAtTime(time, time)),
        "to_world": listed(flock.ComputeLocalToWorldTransform(time)),
        "to_clip": listed(frustum.ComputeViewMatrix() * frustum.ComputeProjectionMatrix()),
    }


found = {
    "rates": [stage.GetFramesPerSecond(), stage.GetTimeCodesPerSecond()],
    "up": UsdGeom.GetStageUpAxis(stage),
    "metres": UsdGeom.GetStageMetersPerUnit(stage),
    "names": [mesh.GetPrim().GetDisplayName() for mesh in meshes],
    "visibilities": [mesh.ComputeVisibility() for mesh in meshes],
    "triangles": [
        listed(np.array(mesh.GetPointsAttr().Get())[listed(mesh.GetFaceVertexIndicesAttr().Get())])
        for mesh in meshes
    ],
    "frames": [
        frame_at(time) for time in range(int(stage.GetStartTimeCode()), int(stage.GetEndTimeCode()) + 1)
    ],
}
json.dump(found, sys.stdout)

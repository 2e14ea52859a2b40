// What each target has, and from which of its versions.
#ifndef CLSL_LINK_SUPPORT_H
#define CLSL_LINK_SUPPORT_H

#include "link/link.h"

// Gives a profile that has no version the one to start from. False after diagnosing choices that do
// not go together.
bool settle_profile(Profile *profile, Diagnostics *diagnostics);

// The least version of the profile's target, from the profile's own on, that has all that the
// program uses. If MAY_RISE is false, only the profile's own will do. 0 after diagnosing an error.
// The target is not GLSL, which has everything, nor WGSL, whose back end knows its own lacks.
uint32_t supporting_version(const Linked *linked, bool may_rise, Diagnostics *diagnostics);

#endif

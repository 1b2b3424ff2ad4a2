// Visual Studio's precompiled header. A variant needs nothing from it.

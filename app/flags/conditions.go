package flags

// AllFaces, as the only --where, sets a project's conditions aside.
const AllFaces = "all"

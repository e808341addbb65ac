// Package ridge cross-validates ridge regression in closed form, for many sets of labels at once.
//
// The fit minimises ‖y − Xw − Cb‖² + λ‖w‖², where C holds a constant and any controls. Its residuals are P·y for a
// matrix P that does not depend on y, and those of a fold f that was left out of the fit are (P_ff)⁻¹·(P·y)_f
// (An, Liu and Venkatesh, 2007). So one factorisation serves every fold and every shuffle of the labels.
package ridge

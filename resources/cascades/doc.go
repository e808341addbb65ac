// Package cascades embeds the trained decision trees of the eye finder.
//
// The files come unchanged from pigo v1.4.6 (github.com/esimov/pigo), copyright 2018 Endre Simo,
// under the MIT licence in LICENSE. The methods are those of Nenad Markuš and colleagues.
package cascades

// Package agree measures how far raters agree: kappa for categories and the intraclass correlation for numbers.
// Items may belong together, as photos of one person do, and every interval allows for that.
package agree

// Package trials reads what raters answered about faces from the tables that experiments and surveys write.
//
// Three shapes of table give the same Log: a row for each trial (FromTrials), a row for each
// rater (FromRaters) and a column for each rater (FromPanel). The package knows the programs'
// habits but nothing of photos: the caller numbers the things that were rated, called items.
package trials

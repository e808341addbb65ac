package cli

import (
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"gaborscope/app/flags"
)

// bringConditions gives a command its project's conditions on faces, unless --where gives others.
func (c *call) bringConditions() error {
	flag := c.flags.Lookup("where")
	if flag == nil {
		return nil
	}
	where := flag.Value.(pflag.SliceValue)
	switch {
	case slices.Equal(where.GetSlice(), []string{flags.AllFaces}):
		return where.Replace(nil)
	case flag.Changed || c.stored == nil || len(c.stored.State.Where) == 0:
		return nil
	}
	conditions := c.stored.State.Where
	c.meter.say("The project uses only faces with " + strings.Join(conditions, ", ") +
		"; --where " + flags.AllFaces + " takes every face.")
	return where.Replace(conditions)
}

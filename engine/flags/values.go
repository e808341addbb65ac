package flags

import (
	"errors"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/pflag"

	"gaborscope/engine/angles"
	"gaborscope/engine/crops"
	"gaborscope/engine/orient"
	"gaborscope/engine/recognise"
)

// converted is a flag whose text differs from the setting that it stands for.
type converted[T any] struct {
	setting *T
	parse   func(string) (T, error)
	format  func(T) string
}

func (c converted[T]) Type() string   { return "text" }
func (c converted[T]) String() string { return c.format(*c.setting) }

func (c converted[T]) Set(text string) (err error) {
	*c.setting, err = c.parse(strings.TrimSpace(text))
	return err
}

func alignment(mode *crops.Mode) pflag.Value {
	return converted[crops.Mode]{mode, func(text string) (crops.Mode, error) {
		if m := crops.Mode(strings.ToLower(text)); slices.Contains([]crops.Mode{crops.Auto, crops.None, crops.ByEyes}, m) {
			return m, nil
		}
		return "", errors.New("use auto, none or eyes")
	}, func(m crops.Mode) string { return string(m) }}
}

func folds(n *int) pflag.Value {
	const bySubject = "subject"
	return converted[int]{n, func(text string) (int, error) {
		if strings.EqualFold(text, bySubject) {
			return 0, nil
		}
		if n, err := strconv.Atoi(text); err == nil && n >= 2 {
			return n, nil
		}
		return 0, errors.New("use subject, or a number from 2 up")
	}, func(n int) string {
		if n == 0 {
			return bySubject
		}
		return strconv.Itoa(n)
	}}
}

func baselines(random *bool) pflag.Value {
	names := map[bool]string{true: "random", false: "none"}
	return converted[bool]{random, func(text string) (bool, error) {
		if text = strings.ToLower(text); text == names[true] || text == names[false] {
			return text == names[true], nil
		}
		return false, errors.New("use random or none")
	}, func(random bool) string { return names[random] }}
}

func orientationSet(set *orient.Set) pflag.Value {
	return converted[orient.Set]{set, parseSet, func(s orient.Set) string { return numbers(s.List()) }}
}

func orientationList(list *[]int) pflag.Value {
	return converted[[]int]{list, func(text string) ([]int, error) {
		set, err := parseSet(text)
		return set.List(), err
	}, numbers}
}

func parseSet(text string) (orient.Set, error) {
	choice, err := angles.Parse(text)
	return choice.Set, err
}

func numbers(list []int) string {
	var texts []string
	for _, n := range list {
		texts = append(texts, strconv.Itoa(n))
	}
	return strings.Join(texts, ",")
}

func measures(list *[]recognise.Measure) pflag.Value {
	return converted[[]recognise.Measure]{list, func(text string) (list []recognise.Measure, _ error) {
		for name := range strings.SplitSeq(strings.ToLower(text), ",") {
			if m := recognise.Measure(strings.TrimSpace(name)); !slices.Contains(list, m) {
				list = append(list, m)
			}
		}
		return list, nil
	}, func(list []recognise.Measure) string {
		var names []string
		for _, m := range list {
			names = append(names, string(m))
		}
		return strings.Join(names, ",")
	}}
}

package layout

import "context"

func (s *Set) readAnnotations(ctx context.Context, d description) error {
	if d.annotate != nil {
		return d.annotate(ctx, s)
	}
	return nil
}

package app

import (
	"image/color"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"
)

// The looks, as stored in the preferences.
const (
	lookSystem = "Follow the system"
	lookLight  = "Light"
	lookDark   = "Dark"
)

// palette gives each colour as RGBA for the light and the dark look. Cards have the background of figures on screen.
var palette = map[fyne.ThemeColorName][2]uint32{
	theme.ColorNameBackground:          {0xF4F5F7FF, 0x15181DFF},
	theme.ColorNameOverlayBackground:   {0xFFFFFFFF, 0x1E2229FF},
	theme.ColorNameMenuBackground:      {0xFFFFFFFF, 0x262B34FF},
	theme.ColorNameHeaderBackground:    {0xE9ECF1FF, 0x0F1115FF},
	theme.ColorNameForeground:          {0x1D232BFF, 0xE6E9EEFF},
	theme.ColorNamePlaceHolder:         {0x5F6B7AFF, 0x9AA4B2FF},
	theme.ColorNameDisabled:            {0x7A8492FF, 0x87919FFF},
	theme.ColorNamePrimary:             {0x0B6BB3FF, 0x4FA8E8FF},
	theme.ColorNameHyperlink:           {0x0B6BB3FF, 0x6DB9EEFF},
	theme.ColorNameForegroundOnPrimary: {0xFFFFFFFF, 0x0B1620FF},
	theme.ColorNameButton:              {0xDFE4EBFF, 0x2E3540FF},
	theme.ColorNameDisabledButton:      {0xE9ECF0FF, 0x1F242BFF},
	theme.ColorNameInputBackground:     {0xE8ECF1FF, 0x262B34FF},
	theme.ColorNameInputBorder:         {0xAEB7C4FF, 0x5A6575FF},
	theme.ColorNameSeparator:           {0xDCE0E6FF, 0x2C323BFF},
	theme.ColorNameSelection:           {0x0B6BB330, 0x4FA8E840},
	theme.ColorNameFocus:               {0x0B6BB345, 0x4FA8E855},
	theme.ColorNameWarning:             {0xB25A00FF, 0xF0A63CFF},
	theme.ColorNameError:               {0xC22F2FFF, 0xF2766FFF},
	theme.ColorNameShadow:              {0x10182830, 0x00000070},
}

var sizes = map[fyne.ThemeSizeName]float32{
	theme.SizeNameText: 13, theme.SizeNameCaptionText: 11.5,
	theme.SizeNameSubHeadingText: 15, theme.SizeNameHeadingText: 20,
	theme.SizeNameInnerPadding: 6, theme.SizeNamePadding: 3, theme.SizeNameInlineIcon: 18, theme.SizeNameLineSpacing: 2,
	theme.SizeNameInputRadius: 5, theme.SizeNameSelectionRadius: 5, theme.SizeNameScrollBar: 10,
}

type appTheme struct {
	fyne.Theme
	look string
}

func (t appTheme) Color(name fyne.ThemeColorName, variant fyne.ThemeVariant) color.Color {
	dark := t.look == lookDark || t.look != lookLight && variant == theme.VariantDark
	shades, ours := palette[name]
	c := shades[0]
	variant = theme.VariantLight
	if dark {
		c = shades[1]
		variant = theme.VariantDark
	}
	if !ours {
		return t.Theme.Color(name, variant)
	}
	shade := color.NRGBA{uint8(c >> 24), uint8(c >> 16), uint8(c >> 8), uint8(c)}
	if name == theme.ColorNameForeground {
		return legibleInMenus(shade)
	}
	return shade
}

// legibleInMenus works round Fyne, which draws a menu's shortcuts with the low byte of 0.95 times the foreground's
// 16-bit alpha: 20% for an opaque colour. This alpha looks opaque, and makes that byte 0xFF.
func legibleInMenus(shade color.NRGBA) color.Color {
	red, green, blue, _ := shade.RGBA()
	return color.RGBA64{R: uint16(red), G: uint16(green), B: uint16(blue), A: 0xFFCA}
}

func (t appTheme) Size(name fyne.ThemeSizeName) float32 {
	if size, ours := sizes[name]; ours {
		return size
	}
	return t.Theme.Size(name)
}

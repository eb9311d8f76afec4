from django import forms


class LengthForm(forms.Form):
    n_rounds = forms.IntegerField()
    top_cut = forms.IntegerField()

from django.apps.registry import Apps
from django.db import migrations

import studyserver.scoring.models


def forget_scores(apps: Apps, schema_editor: object) -> None:
    apps.get_model("scoring", "Score").objects.all().delete()


class Migration(migrations.Migration):
    dependencies = [("scoring", "0002_coding_saw_suggestion_score_fr_auto_suggestion")]

    operations = [
        migrations.AddField(
            model_name="score", name="numbers", field=studyserver.scoring.models.NumbersAsText(default="")
        ),
        migrations.RunPython(forget_scores, migrations.RunPython.noop),
    ]

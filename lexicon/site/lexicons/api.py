from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from lexicon.access.lexicons import lexicons_of, role_of
from lexicon.access.models import Lexicon, Role
from lexicon.web.api.endpoints import LexiconView, Paging, Shape, page_from, page_of


class LexiconSerializer(Shape):
    slug = serializers.CharField(help_text="Its name in addresses.")
    name = serializers.CharField()
    description = serializers.CharField(allow_blank=True)
    second_approval = serializers.BooleanField()
    role = serializers.ChoiceField([role.name.lower() for role in Role], help_text="Yours.")


def _with_role(lexicon: Lexicon, role: Role | None) -> dict[str, Any]:
    return {**vars(lexicon), "role": (role or Role.VIEWER).name.lower()}


@extend_schema(tags=["Lexicons"])
class Lexicons(APIView):
    @extend_schema("list_lexicons", [Paging], responses=page_of(LexiconSerializer), summary="List your lexicons")
    def get(self, request: Request) -> Response:
        def load(lexicons: list[Lexicon]) -> list[dict[str, Any]]:
            return [_with_role(lexicon, role_of(request.user, lexicon)) for lexicon in lexicons]

        return page_from(request, LexiconSerializer, lexicons_of(request.user), load)


@extend_schema(tags=["Lexicons"])
class OneLexicon(LexiconView):
    @extend_schema("get_lexicon", responses=LexiconSerializer, summary="Read a lexicon")
    def get(self, request: Request, lexicon: str) -> Response:
        return Response(LexiconSerializer(_with_role(self.lexicon, self.role)).data)

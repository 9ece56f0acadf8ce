using GameTelemetry;
using GameTelemetry.Events;

static class Racer
{
    static void Main()
    {
        var config = new Config { Build = "1.0.0", Catalogue = GameCatalogue.All };
        using (var telemetry = Telemetry.Launch(config))
        {
            telemetry.BeginSession();
            telemetry.Emit(new LapFinished
            {
                Track = "harbour",
                Tyres = LapFinishedTyres.Soft,
                TimeS = 81.25,
            });
        }
    }
}

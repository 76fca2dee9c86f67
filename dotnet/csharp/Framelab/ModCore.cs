// What a mod derives from and listens to, under the names that the real loader uses.

namespace ModCore.Mods
{
    /// <summary>What framelab knows of a mod.</summary>
    /// <param name="Name">Its name in reports, which is that of its file.</param>
    public sealed record ModInfo(string Name);

    /// <summary>A mod. framelab makes one object of each class that derives from this.</summary>
    /// <param name="info">What the class's own constructor was given, if it takes anything.</param>
    public abstract class ModBase(ModInfo? info = null)
    {
        /// <summary>What the constructor was given.</summary>
        public ModInfo? Info { get; } = info;

        /// <summary>Runs once, in the first level and before the first frame. Add hooks here.</summary>
        public virtual void Initialize()
        {
        }
    }
}

namespace ModCore.Events.Interfaces.Game
{
    /// <summary>The frame event, for a class that derives from <see cref="Mods.ModBase"/>.</summary>
    public interface IOnFrameUpdate
    {
        /// <summary>Runs in every frame, between updating and drawing. It is no hook, so it pays no toll.</summary>
        /// <param name="dt">The seconds that this frame simulates.</param>
        void OnFrameUpdate(double dt);
    }
}
